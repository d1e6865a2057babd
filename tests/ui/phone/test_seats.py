"""Each device's role, and the seat that stays with its person."""

import pytest

from companion.core.errors import Illegal
from companion.history.played import played
from companion.history.roster import Roster
from ui.commands import Back
from ui.commands.free_roll import CallRoll, RollForMe
from ui.commands.history import ShowReview, TryFromHere
from ui.commands.phones import ChooseRole, ShowPhones, ShowRoles
from ui.commands.play import Correct, Play, Rematch, Undo
from ui.commands.settings import ShowSettings
from ui.control.access.roles import Role

START = "Game: In Security\nPlayers: Ada, Bo, Cy\nSecrets: 5 5 5\nPool: 3 5\n"
WON = "Game: In Security\nPlayers: Ada, Bo\nSecrets: 13 5\nPool: 3 5\ndocuments 3"
WHO = "Who is this device?"


def seated(table):
    table.host.wait(0.1)
    return sorted(role.name for role in table.controller.seated)


def keeps_seat(table, phone, name):
    assert (seated(table), phone.device.role) == ([name], Role("player", name))
    assert (phone.title != WHO, [*table.hosting.held_seats().values()]) == (True, [name])


def test_a_players_phone_plays_its_own_turns_and_has_its_advice_to_itself(table):
    table.host.begin(START)
    table.controller.change_settings(advice="always")
    ada, bo, gm = table.phone("player", "Ada"), table.phone(None), table.phone("host")
    assert (bo.title, bo.shows("Taken"), bo.shows("The GM")) == (WHO, True, False)
    for refused in (ChooseRole("player", "Ada"), ChooseRole("player", "Zed"), ChooseRole("host")):
        with pytest.raises(Illegal):
            bo.send(refused)
    bo.tap("Bo")
    table.host.idle()
    advised = [
        bool(one.device.screens[-1].state(one.device.stack.room).advice) for one in (ada, bo, gm)
    ]
    assert (advised, ada.scene.your_turn, bo.scene.your_turn) == ([True, False, False], True, False)
    assert (bo.request(Play("hack")), ada.request(Play("documents 3"))) == (False, True)
    assert bo.scene.your_turn
    ada.disconnect()
    assert seated(table) == ["Bo"]


def test_the_gm_frees_a_seat_and_a_phone_changes_its_role(table):
    table.host.begin(START)
    ada, gm = table.phone("player", "Ada"), table.phone("host")
    gm.send(ShowPhones())
    gm.tap("Free the seat of Ada")
    assert (ada.title, seated(table)) == (WHO, [])
    ada.tap("Watch")
    ada.send(ShowRoles())
    ada.tap("Cy")
    keeps_seat(table, ada, "Cy")


@pytest.mark.parametrize("connected", [True, False])
def test_a_seat_follows_a_rename_and_its_undoing(table, connected):
    table.host.begin(START)
    bo, app = table.phone("player", "Bo"), table.app()
    bo.send(ShowSettings())
    for command, name in ((Correct("rename Bo,", "<b>Bob"), "<b>Bob"), (Undo(), "Bo")):
        if not connected:
            bo.disconnect()
        app.send(command)
        table.host.wait(0.1)
        keeps_seat(table, bo if connected else bo.connect(), name)
        assert bo.title == "Settings"


def test_a_seat_follows_a_rename_while_no_phones_are_served_and_then_a_restart(table):
    table.host.begin(START)
    bo = table.phone("player", "Bo")
    table.hosting.stop()
    table.app().send(Correct("rename Bo,", "Bob"))
    table.host.wait(0.1)
    table.restart()
    keeps_seat(table, bo.connect(), "Bob")


def test_a_seat_follows_a_rename_in_the_roster_into_the_next_game(table):
    first = table.host.begin(WON)
    bo, journal = table.phone("player", "Bo"), table.controller.journal
    Roster(journal, played(journal)).rename("Bo", "Bob")
    keeps_seat(table, bo, "Bo")
    table.app().send(Rematch())
    keeps_seat(table, bo, "Bob")
    table.controller.open(first.table.id)
    keeps_seat(table, bo, "Bo")


def test_a_seat_is_kept_in_a_trial_and_after_a_restart_on_a_finished_game(table):
    game = table.host.begin(WON)
    bo = table.phone("player", "Bo")
    bo.send(ShowReview())
    bo.send(TryFromHere(game.table.id, 0))
    assert bo.game.trial is not None
    keeps_seat(table, bo, "Bo")
    table.restart()
    keeps_seat(table, bo.connect(), "Bo")


def test_a_seat_is_kept_while_the_computer_plays_it(table):
    table.host.begin(START)
    bo = table.phone("player", "Bo")
    bo.send(Correct("seat Bo easy"))
    assert "Bo" not in bo.game.game.players(bo.position)
    keeps_seat(table, bo, "Bo")


def test_a_phone_whose_person_is_not_in_a_new_game_is_asked_over_that_game(table):
    table.host.begin(START)
    bo = table.phone("player", "Bo")
    table.host.begin("Game: In Security\nPlayers: Di, Ed")
    table.host.wait(0.1)
    assert (bo.title, bo.shows("Di")) == (WHO, True)
    bo.send(Back())
    keeps_seat(table, bo, "Bo")


def test_a_game_with_no_turns_is_joined_under_any_name(table):
    table.host.begin("Game: Free roll")
    phone = table.phone(None)
    assert not phone.shows("That's me")
    phone.type("Your name", "Zed, Jr", enter=True)
    assert phone.shows("cannot hold a comma")
    phone.type("Your name", " Zed ", enter=True)
    for command in (RollForMe(), Undo()):
        phone.request(CallRoll("2d6"))
        phone.request(command)
    table.restart()
    keeps_seat(table, phone.connect(), "Zed")
