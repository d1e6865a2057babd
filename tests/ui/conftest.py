import pytest

from calibration.camera_setup import Cameras


@pytest.fixture
def open_app(tmp_path):
    """Opens the app on one data folder, closing it first if it is open. No real camera is used."""
    from tests.ui.driver import Driver

    Cameras(tmp_path).choose(None)
    opened = []

    def start(**options):
        if opened:
            opened.pop().close()
        opened.append(Driver(tmp_path, **options))
        return opened[0]

    yield start
    for driver in opened:
        driver.close()
