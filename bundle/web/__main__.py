import subprocess
import sys

from bundle.contents import ROOT
from bundle.web.site import build

try:
    build(folder := ROOT / "dist" / "web")
except subprocess.CalledProcessError:
    sys.exit(
        "The page could not be built: see the messages above. The first build needs a network."
    )
print(folder)
