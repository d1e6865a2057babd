"""The bundle's entry point."""

import os

from ui.cli import main

# PyInstaller points this at the bundle's libraries, which would break the programs that we start.
os.environ.pop("LD_LIBRARY_PATH", None)
if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = original

main()
