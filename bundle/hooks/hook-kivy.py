"""Adds Kivy's modules, which it imports by name. PyInstaller's own hook opens a window to find them."""

from importlib.util import find_spec
from pathlib import Path

FOLDER = Path(find_spec("kivy").origin).parent
UNUSED = ("tests", "tools", "garden", "core.camera", "core.spelling", "core.video", "uix.rst")

_files = (path for path in FOLDER.rglob("*") if path.suffix in (".py", ".so", ".pyd"))
_names = (
    ".".join([*path.parent.relative_to(FOLDER).parts, path.name.split(".")[0]]) for path in _files
)
hiddenimports = [
    f"kivy.{name}".removesuffix(".__init__") for name in _names if not name.startswith(UNUSED)
]
# PyInstaller's run-time hook for Kivy looks for them here.
datas = [(str(FOLDER / name), f"kivy_install/{name}") for name in ("data", "modules")]
