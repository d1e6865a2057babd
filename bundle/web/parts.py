"""The page's large parts. Each is one compressed file of many, so no host need compress anything.

In a part, a path that starts with / is put in Python's file system, and the page's scripts take the
others by name. ui/browser/page/parts.js reads them.
"""

import base64
import gzip
import hashlib
import io
import json
import os
import re
import zipfile
from collections.abc import Callable
from pathlib import Path

from bundle import contents
from bundle.contents import ROOT
from bundle.web.bytecode import PYODIDE, compiled, pyodide_files, zipped
from bundle.web.packages import CACHE, LIBRARIES, Files, from_npm, wheel

BROWSER = ROOT / "ui" / "browser"
PYTHON_PATH = "/app"

UNUSED_IN_PYTHON = (
    *("_pyrepl", "bdb", "doctest", "modulefinder", "pdb", "profile", "pstats", "pydoc", "unittest"),
    *("ftplib", "imaplib", "mailbox", "poplib", "smtplib", "wsgiref", "xmlrpc", "multiprocessing"),
)
UNUSED_IN_LIBRARIES = re.compile(
    r"\.dist-info/|/(tests|f2py|testing|include|_examples|_pyinstaller)/|_tests\.|conftest"
    r"|\.(pyi|pxd|a|ini|pc|yaml|md|typed)$"
)
UNUSED_IN_PROJECT = re.compile(
    r"^(dice_companion|ui/(app|cli|demo|browser|phone/page))/|\.(onnx|otf|ttf|po|md)$"
)


def _unpacked(archive: zipfile.ZipFile, unused: re.Pattern[str]) -> Files:
    names = (name for name in archive.namelist() if not name.endswith("/"))
    return {name: archive.read(name) for name in names if not unused.search(name)}


def _importable(files: Files, docstrings: bool = False) -> Files:
    return {f"{PYTHON_PATH}/{name}": data for name, data in compiled(files, docstrings).items()}


def replaced(script: bytes, old: bytes, new: bytes) -> bytes:
    assert script.count(old) == 1, f"The file no longer has {old!r} once."
    return script.replace(old, new)


def python() -> Files:
    files = {name: pyodide_files()[name] for name in PYODIDE}
    with zipfile.ZipFile(io.BytesIO(files["python_stdlib.zip"])) as library:
        standard = _unpacked(library, re.compile(f"^({'|'.join(UNUSED_IN_PYTHON)})[/.]"))
    lock = json.loads(pyodide_files()["pyodide-lock.json"]) | {"packages": {}}
    return files | {
        "python_stdlib.zip": zipped(compiled(standard)),
        "pyodide-lock.json": json.dumps(lock).encode(),
    }


def libraries() -> Files:
    files: Files = {}
    for pinned in LIBRARIES.items():
        with wheel(*pinned) as archive:
            files |= _unpacked(archive, UNUSED_IN_LIBRARIES)
    jpeg = from_npm("jpeg-js", "lib/encoder.js", "lib/decoder.js")
    return _importable(files) | {
        "jpeg-encoder.mjs": jpeg["lib/encoder.js"] + b"\nexport { JPEGEncoder };",
        "jpeg-decoder.mjs": jpeg["lib/decoder.js"] + b"\nexport { decode };",
    }


def project() -> Files:
    """Returns the project's own code, and the modules that stand in for those that a browser lacks."""
    paths = [path for path in contents.files() if not UNUSED_IN_PROJECT.search(path.as_posix())]
    paths += [path.relative_to(ROOT) for path in sorted(BROWSER.glob("*.py"))]
    files = {path.as_posix(): (ROOT / path).read_bytes() for path in paths}
    stand_ins = BROWSER / "stand_ins"
    for path in sorted(stand_ins.rglob("*.py")):
        files[path.relative_to(stand_ins).as_posix()] = path.read_bytes()
    return _importable(files, docstrings=True)  # a dataclass is slow to make one up


def opencv() -> Files:
    """Returns OpenCV's own build for browsers, as a module and its WebAssembly."""
    script = from_npm("@techstark/opencv-js", "dist/opencv.js")["dist/opencv.js"]
    encoded = max(re.findall(rb"base64,([\w+/=]+)", script), key=len)
    start, end = script.index(b"var cv = (function() {"), script.rindex(b"\nif (typeof exports")
    return {
        "opencv.mjs": replaced(script[start:end], encoded, b"") + b"\nexport default cv;",
        "opencv.wasm": base64.b64decode(encoded),
    }


def onnxruntime() -> Files:
    script, code = (f"dist/ort-wasm-simd-threaded.{suffix}" for suffix in ("mjs", "wasm"))
    files = from_npm("onnxruntime-web", script, code)
    # A browser reserves all of a shared memory's maximum at once, and an iPad refuses 4 GB.
    smaller = replaced(files[script], b"maximum:65536,shared", b"maximum:8192,shared")
    return {"onnxruntime.mjs": smaller, "onnxruntime.wasm": files[code]}


def networks() -> Files:
    models = sorted((ROOT / "models").glob("*.onnx"))
    return {f"{PYTHON_PATH}/models/{path.name}": path.read_bytes() for path in models}


def packed(files: Files) -> bytes:
    """Returns gzip of: the index's length, the index of names and sizes as JSON, and the files."""
    index = json.dumps([(name, len(data)) for name, data in files.items()]).encode()
    whole = b"".join([len(index).to_bytes(4, "little"), index, *files.values()])
    return gzip.compress(whole, 6, mtime=0)


def _pinned(make: Callable[[], Files]) -> bytes:
    """Returns a part that holds only pinned packages, which is made again when the recipe changes."""
    recipe = b"".join(path.read_bytes() for path in _RECIPE)
    kept = CACHE / f"{make.__name__}-{hashlib.sha256(recipe).hexdigest()[:12]}.bin"
    if not kept.exists():
        data, unfinished = packed(make()), kept.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(data)
        unfinished.replace(kept)
    return kept.read_bytes()


_RECIPE = [
    Path(__file__).with_name(n) for n in ("parts.py", "packages.py", "bytecode.py", "compile.mjs")
]


def all_parts() -> Files:
    """Returns each part by its path on the site."""
    parts = {make: _pinned(make) for make in (python, libraries, opencv, onnxruntime)}
    parts |= {make: packed(make()) for make in (project, networks)}
    return {f"parts/{make.__name__}.bin": data for make, data in parts.items()}
