from companion.storage.journal import Journal
from tests.conftest import INTRUSION
from tests.ui.control.test_group import won_by
from tests.ui.control.test_storage import zero_the_log


def test_a_player_is_renamed_and_picked_for_a_rematch_with_other_seats(open_app):
    app = open_app()
    app.begin(won_by("Di", "Bo"))
    for text in ("Back", "Saved games", "Players"):
        app.tap(text)
    for text in ("Di", "Rename"):
        app.until(lambda text=text: text in app.buttons())
        app.type(0, "Dee") if text == "Rename" else None
        app.tap(text)
    app.until(lambda: app.shows("Di is now Dee."))
    app.begin(won_by("Ada", "Bo", "Cy"))
    for text in ("Rematch with changes", "Bo", "Dee", "Start"):
        app.tap(text)
    assert app.position.names == ["Ada", "Cy", "Dee"]


def test_damage_is_told_at_the_start_and_its_gaps_are_filled(open_app):
    app = open_app()
    app.begin(INTRUSION)
    app.until(lambda: not app.controller.report_worker.busy)
    zero_the_log(path := app.controller.journal.path)
    app = open_app()
    assert app.shows("may have lost its later moves")
    app.tap("Fill the gaps")
    assert (app.shows("1 game is restored."), Journal(path).games()[0].over) == (True, True)
