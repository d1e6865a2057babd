"""The GM's screen in the app."""

from tests.ui.control.test_handouts import SYSTEM
from ui import commands
from ui.control.viewer import Viewer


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
        hacker.send(commands.Play(move))
    app.until(lambda: app.shows("Waiting for the next combat turn.") and app.shows("%"))
    app.tap("Next combat turn")
    for move in ("roll 6 6 1", "place 2:6,6"):
        hacker.send(commands.Play(move))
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
