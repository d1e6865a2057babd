"""`run.py`, with real environments and real pip, but no index and no packages."""

import shutil
import zipfile

import pytest

import run


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run") / ".venv"
    run.create(folder)
    return folder


def test_a_package_with_only_source_is_not_built_and_is_explained(environment, tmp_path):
    with zipfile.ZipFile(tmp_path / "needy-1.0.zip", "w") as source:
        source.writestr("needy-1.0/setup.py", "raise SystemExit('built from source')")
    with pytest.raises(SystemExit) as stopped:
        run.pip_install(environment, "--no-index", "--find-links", str(tmp_path), "needy")
    assert "has no ready-made build for Python" in stopped.value.code
    assert stopped.value.code.endswith(run.SUPPORTED)


def test_no_connection_is_not_blamed_on_the_platform():
    errors = "WARNING: Retrying (Retry(total=0))\nERROR: No matching distribution found for kivy"
    assert "Check the connection" in run.why_not_installed(errors)


@pytest.mark.parametrize("gone", ["its Python", "that version of Python"])
def test_an_environment_is_made_again_when_its_python_has_gone(
    environment, gone, tmp_path, monkeypatch
):
    bulk, steps = shutil.ignore_patterns("_internal", "_vendor", "setuptools", "pkg_resources"), []
    copy = shutil.copytree(environment, tmp_path / ".venv", symlinks=True, ignore=bulk)
    monkeypatch.setattr(run, "pip_install", lambda *_: steps.append("install"))
    monkeypatch.setattr(run, "create", lambda _: steps.append("create"))
    run.install(copy)
    run.install(copy)
    assert steps == ["install"]
    if gone == "its Python":
        for python in copy.glob("*/python*"):
            python.unlink() if not python.is_dir() else None
    else:  # another version looks for its packages in another folder
        packages = next(copy.rglob("site-packages"))
        packages.rename(packages.with_name("another"))
    run.install(copy)
    assert steps == ["install", "create", "install"]
