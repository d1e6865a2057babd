from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.served import served
from tests.ui.phone.browser import CHROMIUM, SPIES, Network, Phone
from vision import images

THROWN = [2, 7, 8]  # in the camera's video; a 5 lies at its right edge


@pytest.fixture(scope="package")
def browser(film, tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    scene, video = (
        film("d10", seed=3, size=(960, 540)),
        tmp_path_factory.mktemp("video") / "d10.mjpeg",
    )
    scene.wait(6)
    scene.throw(
        [scene.die(value, x) for value, x in zip([*THROWN, 5], (0.2, 0.4, 0.6, 0.9), strict=True)],
        0.4,
    )
    scene.wait(10)
    pictures = {id(frame): frame for frame in scene.frames}
    jpegs = {key: images.jpeg(frame) for key, frame in pictures.items()}
    video.write_bytes(b"".join(jpegs[id(frame)] for frame in scene.frames))
    flags = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={video}",
        "--no-proxy-server",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(tmp_path, stack):
    return lambda *given, **more: stack.enter_context(served(tmp_path, *given, **more))


@pytest.fixture
def network(stack):
    return lambda server: stack.enter_context(closing(Network(server)))


@pytest.fixture
def join(browser, stack):
    """Opens a server's page on a new phone, and picks a role. "GM" comes by the host's address."""
    faults = []

    def open_phone(server, role="The table", size=(360, 640), timed=True, script=""):
        viewport = {"width": size[0], "height": size[1]}
        options = {"has_touch": True, "is_mobile": True, "ignore_https_errors": True}
        context = stack.enter_context(browser.new_context(viewport=viewport, **options))
        context.on("weberror", lambda fault: faults.append(fault.error))
        if timed:
            context.clock.install(time=0)
            context.clock.pause_at(1000)
        context.add_init_script(SPIES + script)
        page = context.new_page()
        page.goto(server.host_url if role == "GM" else server.url)
        phone = Phone(page, timed).settle()
        return phone.tap(role) if role not in (None, "GM") else phone

    yield open_phone
    assert faults == []


def events(server):
    """The events of the game that is being served."""
    controller = server.sessions.controller
    steps = server.sessions.call(lambda: list(controller.current.table.steps)).result()
    return [str(step.event) for step in steps]
