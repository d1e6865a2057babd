"""The GM's screen in the app."""

from ui.control.viewer import Viewer

from tests.ui.control.test_handouts import SYSTEM
from tests.ui.control.test_nothing_lost import full_disk
from tests.ui.driver import Window
from ui.commands.play import Play


def test_the_gm_follows_runs_opens_one_and_comes_back(open_app, monkeypatch):
    monkeypatch.setattr("ui.phone.network.addresses", lambda: ["127.0.0.1"])
    app = open_app()
    app.begin(SYSTEM.format("Vault") + "Hackers: Acid 3")
    app.tap("Menu")
    app.tap("Hand this run to a phone")
    ((id, handout),) = app.controller.handouts.now.items()
    assert app.shows(f"{app.app.phones.server.root}{handout.code}/")
    for text in ("One roll a combat turn", "Close", "Back", "GM's screen"):
        app.tap(text)
    hacker = Viewer(app.controller, app.controller.open(id))
    for move in ("roll 5 5 1", "place 1:5,5"):
        hacker.send(Play(move))
    app.until(lambda: app.shows("Waiting for the next combat turn.") and app.shows("%"))
    app.tap("Next combat turn")
    for move in ("roll 6 6 1", "place 2:6,6"):
        hacker.send(Play(move))
    app.until(lambda: app.shows("A run has ended.") and app.shows("Firewalls bypassed: 2 of 2"))
    app.tap("Open")
    assert app.shows("Copy the report")
    for text in ("Back", "Close"):
        app.tap(text)
    assert app.controller.handouts.now == {}


def test_home_offers_a_game_in_progress_behind_a_finished_one(open_app):
    app = open_app()
    app.begin("Game: In Security\nPlayers: Ada, Bo")
    app.begin(SYSTEM.format("Vault") + "Hackers: Acid 3\ndisconnect")
    app.tap("Back")
    app.tap("Continue")
    assert app.shows("Ada")


def test_a_hacker_cannot_leave_a_tablet_that_was_handed_over(open_app):
    app = open_app(size=(600, 960))
    app.begin(SYSTEM.format("Vault") + "Hackers: Acid 3\nReward: Gold")
    app.tap("Hand over this device")
    app.type(0, "2468")
    app.tap("Lock it")
    app = open_app(size=(600, 960))
    app.tap("Menu")
    assert not {"Settings", "Camera", "Connect a phone", "Hand this run to a phone"} & {
        *app.buttons()
    }
    for text in ("Close", "Back", "Unlock"):
        app.tap(text)
    assert app.shows("That is not the PIN.")
    app.press(27)
    assert app.screen.game.table.start.system.name == "Vault"
    app.type(0, "2468")
    for text in ("Unlock", "Back"):
        app.tap(text)
    assert "Intrusion" in app.buttons()


def test_the_app_asks_before_it_closes_on_a_game_that_is_not_saved(open_app, monkeypatch):
    app, copied = open_app(), []
    monkeypatch.setattr(app.app.files, "copy", copied.append)
    app.begin("Game: In Security\nPlayers: Ada, Bo\nSecrets: 2 2\nPool: 3")
    with full_disk():
        app.tap("Hack")
        assert Window.dispatch("on_request_close")
        app.tap(next(text for text in app.buttons() if "is not saved" in text))
        app.tap("Copy as text")
    assert copied[0].endswith("hack\n")
