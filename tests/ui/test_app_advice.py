from companion.core import record
from companion.core.game import Source
from tests.conftest import INTRUSION
from ui.commands.play import Undo


def test_advice_on_request_then_the_ranking_then_the_review(open_app):
    app = open_app()
    app.begin("Game: In Security\nPlayers: A, B\nSecrets: 11 9\nAccess: 3 1\nPool: 3 6")
    assert not app.shows("Best:")
    app.tap("Advice")
    app.until(lambda: app.shows("Best:"))
    app.tap("Best: Classified Documents: Take the 3 (100%)")
    assert len(app.buttons()) == 1 + len(app.position.legal())
    app.tap("Classified Documents: Take the 3 (100%)")
    app.tap("Review")
    app.until(lambda: app.shows("A: luck +0 points, mistakes +0"))


def test_computers_fill_seats_and_wait_after_an_undo(open_app, monkeypatch):
    monkeypatch.setattr("ui.control.play.computer.PAUSE", 0)
    app = open_app()
    app.tap("In Security")
    for strength in ("Easy", "Steady", "Hard"):
        app.tap("Person")
        app.tap(f"{strength} computer")
    app.tap("Start")
    app.until(lambda: len(app.game.table.steps) > 8 and not app.game.apply(Undo()))
    table = app.game.table
    assert "Let the computer play on" in app.buttons()
    assert table.steps[0].event.source is Source.VIRTUAL
    assert record.parse(table.record()).position == app.position


def test_a_suggested_placement_is_laid_out_for_the_hacker_to_confirm(open_app):
    app = open_app()
    app.begin(INTRUSION, -1)
    app.tap("Advice")
    app.until(lambda: app.shows("Best:"))
    app.tap("Best: 10 in Firewall 3 (100%)")
    app.tap("10 in Firewall 3 (100%)")
    app.tap("Confirm")
    assert app.shows("System cracked")


def test_the_editor_charts_the_odds_and_makes_a_system(open_app):
    app = open_app()
    for text in ("Intrusion", "Build one"):
        app.tap(text)
    app.until(lambda: app.shows("to crack it. Likely rolls:"))
    app.tap("Make me a System")
    app.tap("Easy")
    app.until(lambda: app.screen.system.name)
    app.touch(app.app.notices.banner)
    assert app.screen.system.name == ""
