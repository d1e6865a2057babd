"""A phone that is the camera keeps watching. Stand-ins play the parts of iOS and of other lenses."""

import pytest

from calibration.camera_setup import CameraSetup
from companion.core import record
from tests.conftest import STAT_BLOCK
from tests.ui.phone.browser import until
from tests.ui.phone.conftest import events, on_table
from ui.commands.camera import SetFilming
from ui.commands.play import Play, ShowTable
from ui.control.cameras.page_camera import PageCamera
from vision import images

START = "Game: In Security\nPlayers: A, B\nSecrets: 13 1\nPool: 3\n"
CAMERAS = """
window.tracks = [];
const { getContext } = HTMLCanvasElement.prototype;
navigator.mediaDevices ??= {}; // on the blank page that comes first
navigator.mediaDevices.enumerateDevices = async () =>
  ["Back", "Wide"].map((label) => ({ kind: "videoinput", label, deviceId: label }));
navigator.mediaDevices.getUserMedia = async ({ video }) => {
  if (window.refusal) throw new DOMException("", refusal);
  const canvas = document.createElement("canvas");
  const pen = getContext.call(canvas, "2d");
  const media = canvas.captureStream();
  const [track] = media.getVideoTracks();
  setInterval(() => pen.fillRect(0, 0, 9, 9), 100);
  tracks.push(Object.defineProperty(track, "label", { value: video.deviceId?.exact ?? "Back" }));
  return media;
};
"""
NO_CONTEXT = """{
  const plain = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = () => {
    HTMLCanvasElement.prototype.getContext = plain;
    return null;
  };
}"""
LIVE = "tracks.filter((track) => track.readyState === 'live').map((track) => track.label)"


@pytest.fixture
def streams(monkeypatch):
    """The stream and the time of each frame that reaches a camera. None of them is read."""
    arrived = []
    monkeypatch.setattr(PageCamera, "add_frame", lambda _, id, __, at: arrived.append((id, at)))
    return arrived


def start_filming(phone):
    phone.on_device(lambda session: session.device.send(SetFilming(True)))
    return phone


def run_until(phone, condition):
    until(lambda: phone.wait(100) or condition())


def frames_come(phone, streams):
    streams.clear()
    run_until(phone, lambda: len(streams) > 2)


def test_a_throw_is_read_inside_the_rolling_area_and_the_page_shows_its_own_video(
    serve, join, film, camera_file
):
    scene = film("d10", seed=3, size=(960, 540))
    scene.wait(4)
    scene.throw([scene.die(value, x) for value, x in ((2, 0.2), (7, 0.4), (8, 0.6), (5, 0.9))], 0.4)
    scene.wait(4)
    jpegs = {id(frame): frame for frame in scene.frames}
    jpegs = {key: images.jpeg(frame) for key, frame in jpegs.items()}
    camera_file.write_bytes(b"".join(jpegs[id(frame)] for frame in scene.frames))
    server = serve("Game: Free roll\nDice: d10", https=True)
    phone = join(server, timed=False).tap("Menu")
    phone.on_device(lambda session: session.device.set_up_camera(CameraSetup((0, 0, 0.75, 1))))
    phone.touch(phone.spot("Live camera"))
    until(lambda: events(server))
    assert events(server)[0] == "roll 2 7 8"
    phone.on_device(lambda session: session.device.send(ShowTable()))
    until(lambda: phone.page.evaluate("document.querySelector('.live video')?.currentTime > 0"))
    phone.page.evaluate("(window.shown = document.querySelector('.live video')).remove()")
    until(lambda: phone.page.evaluate("shown.srcObject === null"))  # or it would keep its frames


def test_no_frozen_frame_is_sent_and_the_camera_comes_back_by_itself(serve, join, streams):
    phone = join(serve(START), script=CAMERAS)
    phone.page.evaluate(NO_CONTEXT)
    frames_come(start_filming(phone), streams)
    for mishap in ("document.querySelector('video.unseen').pause()", "tracks.at(-1).stop()"):
        phone.page.evaluate(mishap)
        frames_come(phone, streams)
    before = streams[-1][0]
    frozen = phone.page.evaluate("""() => {
      const video = document.querySelector("video.unseen");
      video.pause();
      video.play = async () => {};
      window.refusal = "NotReadableError";
      return performance.now() / 1000;
    }""")
    run_until(phone, lambda: phone.wait(1000) or "The camera has stopped" in phone.text)
    assert max(taken for _, taken in streams) <= frozen
    phone.page.evaluate("delete document.querySelector('video.unseen').play; refusal = null")
    frames_come(phone, streams)
    run_until(phone, lambda: "The camera has stopped" not in phone.text)
    assert (streams[-1][0] != before, phone.page.evaluate(LIVE)) == (True, ["Back"])


def test_the_chosen_lens_films_on_after_the_game_and_after_a_reload(serve, join, streams):
    phone = start_filming(join(server := serve(START), script=CAMERAS))
    frames_come(phone, streams)
    phone.on_device(lambda session: session.device.send(ShowTable()))
    phone.settle().tap("Choose a lens", "Wide")
    on_table(server, lambda controller: controller.current.apply(Play("documents 3")))
    run_until(phone.settle(), lambda: phone.page.evaluate(LIVE) == ["Wide"])
    assert phone.page.evaluate("locks.map((lock) => Boolean(lock.released))") == [False]
    phone.page.reload()
    frames_come(phone.settle(), streams)
    assert phone.page.evaluate(LIVE) == ["Wide"]


def test_a_hackers_phone_stops_filming_when_the_run_is_closed(serve, join, streams):
    server, start = serve(), record.parse(f"Hackers: Acid 3\n{STAT_BLOCK}").start
    id = on_table(server, lambda controller: controller.hand_out(start, 3).table.id)
    code = server.sessions.controller.handouts.now[id].code
    phone = start_filming(join(server, None, script=CAMERAS, url=f"{server.root}{code}/"))
    frames_come(phone, streams)
    on_table(server, lambda controller: controller.handouts.take_back(id))
    phone.shows("This code no longer works")
    assert phone.page.evaluate(f"[{LIVE}, locks[0].released]") == [[], True]


def test_a_camera_that_cannot_start_says_why(serve, join):
    phone = join(serve(START), script=CAMERAS)
    for cause, said in (
        ("window.refusal = 'NotAllowedError'", "could not be opened"),
        ("delete Navigator.prototype.mediaDevices", "add --https"),
    ):
        phone.page.evaluate(cause)
        start_filming(phone).shows(said)
        assert not phone.settle().on_device(lambda session: session.device.filming)
