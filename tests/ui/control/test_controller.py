"""One game behaves the same on every screen, with no window."""

import pytest

from companion.core.errors import GameError, Illegal, Malformed, Outdated
from companion.core.game import Source
from tests.conftest import IN_SECURITY, INTRUSION, STAT_BLOCK
from ui.commands.play import (
    Arrange,
    AskAdvice,
    ChooseCorrection,
    ClearRoll,
    ConfirmMove,
    EnterRoll,
    Play,
    PreviewCorrection,
    ReadPhoto,
    SetDiceOwned,
    SetDie,
    Undo,
)
from ui.commands.starting import OpenSavedGame, StartGame
from vision import images

START = "Game: In Security\nPlayers: A, B, C\nPool: 2 2\n"
RUN = "Hackers: Acid 6\n" + STAT_BLOCK


def events(game):
    return [str(step.event) for step in game.table.steps]


def test_a_computer_moves_with_no_screen_and_nobody_is_offered_its_moves(host):
    game = host.begin(START + "Computers: B steady\nTurn: B")
    phone = host.screen()
    assert not any(isinstance(node.control.tap, Play) for node in phone.controls())
    with pytest.raises(Illegal, match="computer's turn"):
        phone.do(Play("hack"))
    phone.device.close()
    host.wait(2)
    assert (events(game), game.table.position.player.name) == (["job 2"], "C")


def test_a_computer_waits_after_an_undo_until_it_is_told(host):
    game = host.begin("Game: In Security\nPlayers: A, B\nComputers: A easy")
    screen = host.screen(game)
    host.wait(1.5)
    assert game.table.steps[0].event.source is Source.VIRTUAL
    screen.do(Undo())
    host.wait(10)
    assert events(game) == []
    screen.tap("Let the computer play on")
    assert len(events(game)) == 1


def test_a_throw_that_two_cameras_see_is_entered_once(host):
    game = host.begin(RUN)
    host.screen(game).do(SetDiceOwned(3))
    laptop, phone = host.camera(game, preferred=False).start(), host.camera(game).start()
    for camera in (laptop, phone):
        camera.throw(1, 2, 3)
    assert events(game) == ["throw 1 2 3"]
    game.sources.detach(phone.controller)
    assert events(game) == ["throw 1 2 3"]
    laptop.throw(4, 5, 6)
    assert events(game) == ["throw 1 2 3", "roll 4 5 6"]


def test_each_open_game_has_its_own_camera_and_viewers(host):
    first = host.begin(RUN)
    second = host.begin(START + "hack")
    gm = host.screen(first := host.controller.load(first.table.id))
    camera = host.camera(first).start()
    other = host.camera(second).start()
    camera.throw(1, 2, 3, 4, 5, 6)
    other.throw(1, 1, 1, 5, 5)
    assert (gm.position.dice, host.screen().position.pool) == ((1, 2, 3, 4, 5, 6), (1, 1, 1, 5, 5))
    assert host.controller.open(first.table.id) is first


def test_corrections_teach_the_profile_and_it_is_used_after_a_restart(open_host, lettered):
    host = open_host()
    host.controller.recognition.use("Runes")
    screen = host.screen(game := host.begin(RUN))

    def read(host, screen):
        screen.send(ReadPhoto(data=images.jpeg(lettered([3] * 6))))
        host.idle()
        draft = screen.game.entry.draft
        return list(draft.values if draft else screen.position.dice)

    untaught = read(host, screen).count(3)
    for _ in range(3):
        for at in range(len(game.entry.draft.slots)):
            if game.entry.draft:
                screen.do(SetDie(at, 3))
        if game.entry.draft:
            screen.do(EnterRoll())
        screen.do(Undo())
        screen.do(ClearRoll())
        host.idle()  # or the teaching could end after the next line
        host.controller.recognition.teacher = None
        read(host, screen)
    assert {example.value for example in host.controller.recognition.examples()} == {3}
    host = open_host()
    host.idle()
    assert untaught <= 1
    assert read(host, host.screen()).count(3) >= 5


def test_the_number_of_d10s_is_remembered(open_host):
    host = open_host()
    host.screen(host.begin(RUN)).do(SetDiceOwned(4))
    assert open_host().screen().shows("Throw 4 dice")


def test_advice_is_refined_and_goes_only_to_the_screen_that_asked(host, monkeypatch):
    monkeypatch.setattr("companion.intrusion.advice.FIRST", 3e8)
    monkeypatch.setattr("companion.intrusion.advice.REFINED", 9e8)
    game = host.begin(RUN.replace("Acid 6", "Acid 10"))
    asking, other, answers = host.screen(), host.screen(), []
    game.changed.connect(lambda: answers.append(game.advice.answer))
    asking.tap("Advice")
    host.idle()
    assert len(answers) == 2
    assert answers[1].chance.margin < answers[0].chance.margin
    assert (asking.shows("cracked about"), other.shows("cracked about")) == (True, False)


def test_the_advice_mode_holds_on_every_screen(host):
    host.begin(START)
    phone = host.screen()
    host.controller.change_settings(advice="always")
    host.idle()
    assert phone.shows("Best:")
    host.controller.change_settings(advice="off")
    assert not phone.shows("Best:")
    with pytest.raises(Illegal, match="switched off"):
        phone.do(AskAdvice())


def test_a_log_that_another_screen_has_outdated_is_refused(host):
    game = host.begin(IN_SECURITY)
    app, phone, told = host.screen(game), host.screen(), []
    app.device.changed.connect(lambda: told.append(True))
    seen, top = app.scene.stamp, len(game.table.steps) - 1
    phone.do(Undo())
    assert told
    with pytest.raises(GameError):
        app.device.send(ChooseCorrection(top), seen)
    with pytest.raises(Illegal):
        app.do(PreviewCorrection(top, "hack"))


def test_a_deleted_game_cannot_be_played(host):
    game = host.begin(START)
    app, phone = host.screen(game), host.screen()
    seen = phone.scene.stamp
    host.controller.set_deleted(game.table.id, True)
    assert (app.game, phone.game) == (None, None)
    with pytest.raises(Outdated):
        phone.device.send(Play("hack"), seen)
    with pytest.raises(GameError, match="deleted"):
        phone.device.send(OpenSavedGame(game.table.id))


def test_nothing_stays_subscribed_to_what_has_closed(host):
    (controller := host.controller).camera.choose(None)
    signals = controller.games_changed, controller.settings_changed, controller.camera.reported
    before = [len(signal) for signal in signals]
    for _ in range(5):
        game = host.begin(START)
        host.screen(game, kind="app").device.close()
    assert list(controller.games.values()) == [game]
    assert ([len(signal) for signal in signals], len(game.changed)) == (before, 0)


def test_an_unknown_game_is_refused_by_name(host):
    with pytest.raises(Malformed, match=r"'chess' is not understood. Use one of: in-security"):
        host.screen().send(StartGame("chess", {"hackers": "Acid 5", "system": STAT_BLOCK}))
    assert host.controller.journal.games() == []


def test_each_screen_arranges_its_own_placement(host):
    host.begin(INTRUSION.split("place")[0])
    one, other = host.screen(), host.screen()
    one.send(Arrange("place 1:5,5"))
    assert "Place nothing" in other.buttons()
    assert "Place nothing" not in one.buttons()
    one.send(ConfirmMove("place 1:5,5"))
    assert other.position.walls[0].filled == 2
