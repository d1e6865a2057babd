"""What the project uses must exist in a browser. These tests need none, and fail long before one would."""

import ast
import re
import subprocess
import sys

from bundle.web import parts
from bundle.web.packages import LIBRARIES
from tests.conftest import ROOT

STAND_INS = ROOT / "ui/browser/stand_ins"
# A browser opens no videos or webcams, and these draw for the command line.
NOT_IN_A_BROWSER = (
    "vision/camera.py",
    "vision/webcams.py",
    "vision/annotate.py",
    "calibration/scoring.py",
)
NEVER_REACHED = {"dnn.readNetFromONNX"}  # is for where onnxruntime is missing

IMPORT_EVERY_SCREEN = """
import sys, threading, types

class OnlyWhatABrowserHas:
    def find_spec(self, name, path=None, target=None):
        if "." not in name and name not in KNOWN:
            raise ModuleNotFoundError(f"A browser has no {name}. Import it in the function that needs it.")

def refuse(thread):
    raise RuntimeError("A browser has no threads.")

folder, stand_ins, *others = sys.argv[1:]
KNOWN = {name for name in sys.stdlib_module_names if name not in others} | {
    "calibration", "companion", "models", "ui", "vision", "cv2", "PIL", "onnxruntime", %s}
sys.path.insert(0, stand_ins)
sys.meta_path.insert(0, OnlyWhatABrowserHas())
sys.modules["browser_js"] = types.ModuleType("browser_js")
threading.Thread.start = refuse

import ui.browser.helping
from ui.browser.standalone import Standalone

standalone = Standalone(folder, print, print)
standalone.listen("{}")
standalone.run_due()
print(standalone.news())
"""


def _tree(path):
    return ast.parse(path.read_text("utf-8"))


def _stand_in_names():
    """Returns the definition of everything in the stand-in for cv2, by its name after `cv2.`."""
    found = {}

    def note(prefix, body):
        for node in body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name[0] != "_":
                found[prefix + node.name] = node
                note(f"{prefix}{node.name}.", node.body if isinstance(node, ast.ClassDef) else ())
            elif isinstance(node, ast.Assign):
                names = (one.id for one in ast.walk(node.targets[0]) if isinstance(one, ast.Name))
                found.update({prefix + name: node for name in names})

    for module in ("__init__", "aruco", "dnn"):
        note(f"{module}.".removeprefix("__init__."), _tree(STAND_INS / f"cv2/{module}.py").body)
    return found


def functions_stood_in_for():
    functions = (n for n, node in _stand_in_names().items() if isinstance(node, ast.FunctionDef))
    return {name for name in functions if not name.startswith("aruco.")}


def _takes(function, call):
    names = [one.arg for one in function.args.args]
    return len(call.args) <= len(names) and all(one.arg in names for one in call.keywords)


def test_every_use_of_opencv_has_a_stand_in():
    known, lacking = _stand_in_names(), []
    folders = ("vision", "calibration", "ui/control", "ui/view", "ui/stored")
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        place = path.relative_to(ROOT).as_posix()
        if place in NOT_IN_A_BROWSER:
            continue
        for node in ast.walk(_tree(path)):
            used = node.func if isinstance(node, ast.Call) else node
            if isinstance(used, ast.Attribute) and re.fullmatch(r"cv2(\.\w+)+", ast.unparse(used)):
                name = ast.unparse(used).removeprefix("cv2.")
                found = known.get(name)
                called = isinstance(node, ast.Call) and isinstance(found, ast.FunctionDef)
                if not (
                    _takes(found, node)
                    if called
                    else found or name in {"aruco", "dnn", *NEVER_REACHED}
                ):
                    lacking.append(f"{place}:{node.lineno}: {ast.unparse(node)}")
    assert lacking == [], "Add these to ui/browser/stand_ins/cv2."


def test_the_stand_ins_constants_are_opencvs():
    import cv2

    for name, node in _stand_in_names().items():
        if isinstance(node, ast.Assign) and name.rpartition(".")[2].isupper():
            exec(ast.unparse(node), values := {})
            assert values[name.rpartition(".")[2]] == eval(f"cv2.{name}", {"cv2": cv2}), name


def test_every_screen_starts_with_only_what_a_browser_has(tmp_path):
    libraries = ", ".join(repr(pinned.partition("=")[0]) for pinned in LIBRARIES)
    command = [sys.executable, "-c", IMPORT_EVERY_SCREEN % libraries, tmp_path, STAND_INS]
    done = subprocess.run(
        [*command, *parts.UNUSED_IN_PYTHON], cwd=ROOT, capture_output=True, text=True
    )
    assert done.stderr == ""
    assert "In Security" in done.stdout
