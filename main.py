"""The entry point that Buildozer needs. Everywhere else, use `dice-companion`."""

import os
from pathlib import Path

from ui.app.launch import launch

# The app's own folder is replaced by each update; the one above it is not.
raise SystemExit(launch(Path(os.environ["ANDROID_PRIVATE"], "saved"), None))
