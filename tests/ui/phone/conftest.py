from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.served import served
from tests.ui.phone.browser import CHROMIUM, SPIES, Network, Phone
from tests.ui.phone.table import Table


@pytest.fixture(scope="package")
def camera_file(tmp_path_factory):
    """Where the video goes that the browser takes for its camera."""
    return tmp_path_factory.mktemp("video") / "camera.mjpeg"


@pytest.fixture(scope="package")
def browser(camera_file):
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    flags = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={camera_file}",
        "--no-proxy-server",
        "--disable-gpu",  # these two halve the time that a new phone takes
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(tmp_path, stack):
    yield lambda *given, **more: stack.enter_context(served(tmp_path, *given, **more))
    assert [fault.read_text() for fault in tmp_path.glob("last-fault.txt")] == []


@pytest.fixture
def table(tmp_path):
    """A Controller that serves phones, and is worked on the test's own thread with no browser."""
    with closing(Table(tmp_path)) as table:
        yield table


@pytest.fixture
def network(stack):
    return lambda server: stack.enter_context(closing(Network(server)))


@pytest.fixture
def join(browser, stack):
    """Opens a server's page on a new phone, and picks a role. "GM" comes by the host's address."""
    faults = []

    def open_phone(server, role="The table", timed=True, script="", url=None, **options):
        phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
        usual = phone | {"ignore_https_errors": True, "reduced_motion": "reduce"}
        context = stack.enter_context(browser.new_context(**usual | options))
        context.on("weberror", lambda fault: faults.append(fault.error))
        if timed:
            context.clock.install(time=0)
            context.clock.pause_at(1000)
        context.add_init_script(SPIES + script)
        page = context.new_page()
        page.goto(url or (server.host_url if role == "GM" else server.url))
        phone = Phone(page, server, timed).settle()
        return phone.tap(role) if role not in (None, "GM") else phone

    yield open_phone
    assert faults == []


def on_table(server, work):
    return server.sessions.call(lambda: work(server.sessions.controller)).result()


def events(server):
    """The events of the game that is being served."""
    return on_table(server, lambda c: [str(step.event) for step in c.current.table.steps])
