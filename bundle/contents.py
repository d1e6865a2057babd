"""Lists what the bundle holds of the project. Modules are imported by name, so all of them go in."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def files() -> list[Path]:
    """Returns the files that the wheel has too, relative to the repository's root."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    found = (path for folder in wheel["only-include"] for path in (ROOT / folder).rglob("*"))
    return sorted(
        path.relative_to(ROOT)
        for path in found
        if path.is_file()
        and "__pycache__" not in path.parts
        and not any(path.is_relative_to(ROOT / folder) for folder in wheel["exclude"])
    )


def modules() -> list[str]:
    names = (".".join(path.with_suffix("").parts) for path in files() if path.suffix == ".py")
    return [name.removesuffix(".__init__") for name in names if not name.endswith("__main__")]


def data() -> list[tuple[str, str]]:
    """Returns each other file, with the folder that it has in the bundle."""
    return [(str(ROOT / path), str(path.parent)) for path in files() if path.suffix != ".py"]
