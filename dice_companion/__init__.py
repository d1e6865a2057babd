"""Starts Dice Companion. It is the only top-level name that the wheel installs.

The source's five folders have common names, such as `models` and `ui`. The wheel keeps them inside
this package, and `main` puts them first on this one process's path.
"""

import sys
from pathlib import Path


def main() -> None:
    package = Path(__file__).resolve().parent
    installed = (package / "ui").is_dir()  # in a checkout they lie beside the package
    sys.path.insert(0, str(package if installed else package.parent))
    from ui import cli

    cli.main()
