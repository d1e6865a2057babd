"""The page that needs no computer, as it is built, in Chromium and in WebKitGTK.

Starting Python takes seconds, so the tests of one engine share a tab, and each leaves it playable.
"""

import io
import json
import re
import threading
from contextlib import closing
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from PIL import Image

from benchmarks.browsers import CHROMIUM, WEBKIT, ChromiumTab, WebHost, chromium, webkit
from bundle.web import site
from calibration.profiles import PATCH, REACH, Example
from companion.core import record
from companion.storage.journal import Journal
from companion.storage.table import Table
from tests.conftest import INTRUSION, ROOT
from tests.ui.browser import opencv_calls
from ui.control.cameras.reading import fit_teacher, own_reader, read_photo
from vision import images
from vision.crops import cut

IN_SECURITY = (ROOT / "ui/demo/in-security.txt").read_text()
FLAGS = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")
ENGINES = {"Chromium": CHROMIUM and partial(chromium, flags=FLAGS), "WebKitGTK": WEBKIT and webkit}
in_chromium = pytest.mark.parametrize("tab", ["Chromium"], indirect=True)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    site.build(folder := tmp_path_factory.mktemp("web"))
    return folder


@pytest.fixture(scope="module")
def host(built):
    with WebHost(built) as host:
        yield host


@pytest.fixture(scope="module", params=ENGINES)
def tab(request, host, tmp_path_factory):
    if not ENGINES[request.param]:
        pytest.skip(f"{request.param} is not installed")
    with ENGINES[request.param](tmp_path_factory.mktemp("profile")) as tab:
        tab.complaints = []
        if isinstance(tab, ChromiumTab):
            watch_for_complaints(tab, host)
        tab.go(host.url)
        yield tab.started()
        assert tab.complaints == []


def watch_for_complaints(tab, host):
    """Notes Python's tracebacks, work that holds up taps, scripts' errors and requests to other hosts."""
    context, note = tab.page.context, tab.complaints.append
    context.on("weberror", lambda fault: note(fault.error))
    faulty = re.compile("Traceback|cannot be copied").search
    context.on("console", lambda line: faulty(line.text) and note(line.text))
    own = (host.url, "blob:", "data:", "http://127.0.0.1:")
    context.on("request", lambda asked: asked.url.startswith(own) or note(asked.url))


def begin(tab, text, made=0):
    """Opens the game of a record, with so many of its moves made. Returns the others."""
    start, moves = text.split("\n\n")[0], text.split("\n\n")[1].splitlines()
    tab.send("ImportRecord", "\n".join([start, "", *moves[:made]]).encode())
    return moves[made:]


def play(tab, moves):
    for move in moves:
        tab.send("Play", move=move)


def played(tab):
    return record.parse(tab.download("ExportRecord", to_file=True).decode())


def is_over(read):
    position = read.start
    for event in read.events:
        position = position.apply(event)
    return position.awaiting is None


def listed_in(built):
    return json.loads((built / "files.js").read_text().removeprefix("export default ")[:-2])


def test_the_site_is_small_enough(built):
    listed = listed_in(built)
    later = ("opencv", "onnxruntime", "networks")  # are not needed until a picture is read
    first = [file["size"] for path, file in listed.items() if not any(n in path for n in later)]
    assert sum(first) < 15e6
    assert sum(file["size"] for file in listed.values()) < 30e6
    notices = (built / "licences.txt").read_text("utf-8")
    for name in ("Pyodide", "Python", "numpy", "OpenCV", "onnxruntime", "icepool", "Phosphor"):
        assert f"=\n{name}" in notices


def test_in_security_is_played_to_its_end_with_advice_and_a_review(tab):
    first, *moves = begin(tab, IN_SECURITY)
    play(tab, [first])
    tab.tap("Advice")
    tab.shows("%")
    play(tab, moves)
    read = played(tab)
    assert (read.events, is_over(read)) == (record.parse(IN_SECURITY).events, True)
    tab.send("ShowReview")
    tab.shows("Try from here")
    tab.send("ShowStatistics")
    tab.shows(read.start.names[0])


def test_intrusion_is_played_to_its_end(tab):
    play(tab, begin(tab, INTRUSION, made=1))
    read = played(tab)
    assert (len(read.events), is_over(read)) == (10, True)


def test_free_roll_reads_a_photo_as_a_phone_saves_it(tab, photo):
    tab.send("StartGame", game="free-roll", answers={})
    tab.send("ReadPhoto", b"no picture")
    tab.shows("This is not a picture")
    exif = Image.Exif()
    exif[0x0112] = 6  # it lies on its side
    large = Image.fromarray(np.rot90(photo)).resize((3 * photo.shape[0], 3 * photo.shape[1]))
    large.save(file := io.BytesIO(), "JPEG", exif=exif, quality=92)
    tab.send("ReadPhoto", file.getvalue())
    tab.until("() => document.querySelector('main canvas')?.drawn")
    assert [sorted(roll.dice) for roll in played(tab).events] == [[1, 3, 4, 6, 6]]


@in_chromium
def test_opencv_and_the_networks_give_what_they_give_on_a_computer(tab, host, photo):
    calls, expected = opencv_calls.recorded(photo)
    found, _ = tab.do_job(host, partial(eval, opencv_calls.REPLAY, {"calls": calls}))
    for (name, *_), here, there in zip(calls, expected, found, strict=True):
        opencv_calls.assert_alike(here, there, name)

    reading = partial(read_photo, images.jpeg(photo), images.MOST_PIXELS, "d6", None, None)
    (there, pixels), _ = tab.do_job(host, reading)
    assert (there.values, there.sure, pixels.shape) == ([1, 3, 4, 6, 6], True, photo.shape)

    following = opencv_calls.following()
    there, here = tab.do_job(host, following)[0], following()
    assert there == here
    assert any(thrown and card for thrown, card in there)


@in_chromium
def test_the_programs_own_jpegs_are_decoded_for_teaching_and_for_the_album(tab, host, photo):
    dice = own_reader().read(photo).dice
    patches = [images.jpeg(cut(photo, die.box, PATCH, REACH), 94) for die in dice]
    examples = [Example("d6", die.value, 0, jpeg) for die, jpeg in zip(dice, patches, strict=True)]
    taught, _ = tab.do_job(host, partial(fit_teacher, examples))
    assert taught.progress == fit_teacher(examples).progress
    as_controller = "setattr(__import__('sys').modules['ui.browser.pictures'], 'by_browser', None)"
    given = {"load": images.load, "file": patches[0]}
    found, _ = tab.do_job(host, partial(eval, f"{as_controller} or load(file).pixels", given))
    assert np.abs(found.astype(int) - images.load(patches[0]).pixels).mean() < 2


def test_backups_restore_on_a_computer_and_back(tab, tmp_path):
    read = record.parse(IN_SECURITY.replace("Ada", "Zoë"))
    with closing(Journal(tmp_path / "journal")) as journal:
        ours = Table.begin(journal, read.start, read.events).id
        journal.back_up(tmp_path / "ours")
    tab.send("RestoreBackup", (tmp_path / "ours").read_bytes())
    tab.shows("1 game is restored")
    begin(tab, INTRUSION, made=1)
    (tmp_path / "theirs").write_bytes(tab.download("BackUp"))
    with closing(Journal(tmp_path / "theirs")) as journal:
        assert Table.resume(journal, ours).position.awaiting is None
        assert "intrusion" in {game.game for game in journal.games()}


def test_a_cameras_frame_keeps_its_colours(tab):
    red, green, blue = tab.run("""async () => {
      const { packFrame } = await import(new URL("link.js", location));
      const [width, height] = [64, 48];
      const canvas = () => Object.assign(document.createElement("canvas"), { width, height });
      const [filmed, copy] = [canvas().getContext("2d"), canvas().getContext("2d")];
      filmed.fillStyle = "rgb(220, 120, 20)";
      const painting = setInterval(() => filmed.fillRect(0, 0, width, height), 30);
      filmed.fillRect(0, 0, width, height);
      const video = Object.assign(document.createElement("video"), { muted: true });
      video.srcObject = filmed.canvas.captureStream();
      await video.play();
      const drawn = () => (copy.drawImage(video, 0, 0), copy.canvas);
      const { data } = await packFrame({ video, width, height, drawn });
      clearInterval(painting);
      video.srcObject = null;
      return [...data.slice(0, 3)];
    }""")
    assert (red, green, blue) == pytest.approx((220, 120, 20), abs=20)


@in_chromium
def test_the_camera_is_watched(tab):
    begin(tab, IN_SECURITY)
    tab.send("SetFilming", on=True)
    tab.send("ShowTable")
    tab.shows("Watching the table")
    tab.send("SetFilming", on=False)


@in_chromium
def test_a_browser_that_may_clear_the_games_or_cannot_store_them_says_so(tab):
    tab.send("ShowSettings")
    tab.shows("may clear your saved games")
    first, second, *_ = begin(tab, IN_SECURITY)
    controller = next(one for one in tab.page.workers if one.url.endswith("controller.js"))
    controller.evaluate("""() => {
      self.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function () { throw new DOMException("", "QuotaExceededError"); };
    }""")
    play(tab, [first])
    assert "Games are not being saved" in tab.text
    controller.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    tab.shows("Games are being saved again")
    play(tab, [second])


@in_chromium
def test_a_roll_is_posted_to_a_webhook(tab):
    posts = []

    class Webhook(BaseHTTPRequestHandler):
        def do_OPTIONS(self):
            self.send_response(200)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.send_header("Access-Control-Allow-Headers", "content-type")
            self.end_headers()

        def do_POST(self):
            posts.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.do_OPTIONS()

    with HTTPServer(("127.0.0.1", 0), Webhook) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        tab.send("ShowOnlineTable")
        tab.send("SetWebhook", address=f"http://127.0.0.1:{server.server_port}/hook")
        tab.send("SendGreeting")
        tab.shows("Rolls are reaching Discord")
        server.shutdown()
    tab.send("SetWebhook", address="")
    assert "content" in json.loads(posts[0])


def test_a_game_outlives_a_reload(tab, host):
    moves = begin(tab, IN_SECURITY)
    play(tab, moves[:3])
    tab.go(host.url)
    assert len(played(tab.started()).events) == 3
    assert tab.run("() => performance.getEntriesByType('mark')[0].name") == "last scene"


def test_an_older_tab_cannot_write_even_if_it_has_not_heard_of_the_newer(tab):
    outcome = tab.run("""async () => {
      const { Store, TakenOver } = await import(new URL("store.js", location));
      const open = indexedDB.open.bind(indexedDB);
      indexedDB.open = (name, version) => open("not the games", version);
      const folder = (bytes) => ({
        mkdirTree() {}, utime() {}, isDir: () => false, readdir: () => ["file"],
        open: () => ({ at: 0 }), close() {}, readFile: () => bytes,
        write: (file, block) => { bytes = Uint8Array.from([...(bytes ?? []), ...block]); },
        read(file, room) {
          const block = bytes.subarray(file.at, (file.at += room.length));
          room.set(block);
          return block.length;
        },
        stat: () => ({ mtime: new Date() }),
      });
      const [older, newer, third] = [1, 2, 3].map(() => new Store("/data"));
      await older.read();
      await newer.read();
      older.mount(folder(new Uint8Array([1])));
      newer.mount(folder(new Uint8Array(70000).fill(2)));
      await newer.commit();
      const refused = await older.commit().catch((error) => error instanceof TakenOver);
      await third.read();
      third.mount(folder());
      return [refused, third.FS.readFile().length, third.FS.readFile().at(-1)];
    }""")
    assert outcome == [True, 70000, 2]


@in_chromium
def test_a_game_outlives_a_killed_browser_with_no_network_and_an_update(tab, host, built):
    tab.until("() => Boolean(navigator.serviceWorker.controller)")
    moves = begin(tab, IN_SECURITY)
    play(tab, moves[:2])
    tab.kill_and_launch()
    watch_for_complaints(tab, host)
    host.online = False
    tab.go(host.url)
    assert len(played(tab.started()).events) == 2
    tab.tap("Advice")  # which needs a helper
    tab.shows("%")

    files = {path: (built / path).read_bytes() for path in listed_in(built)}
    files["main.js"] += b"window.updated = true;"
    host.replaced |= {"main.js": files["main.js"], "files.js": site.listing(files)}
    host.online, host.sent = True, []
    tab.run("""async () => {
      const registration = await (await navigator.serviceWorker.ready).update();
      await new Promise((installed) => (registration.installing.onstatechange = installed));
    }""")
    assert not any(path.startswith("parts/") for path, _ in host.sent)
    play(tab, moves[2:4])
    assert "window.updated" not in tab.run("async () => (await fetch('main.js')).text()")

    second = tab.another()
    second.go(host.url)
    assert second.run("() => window.updated")
    tab.shows("open in another tab")
    tab.page.close()
    tab.page = second.started().page
    assert len(played(tab).events) == 4
