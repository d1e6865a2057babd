"""What a tap on an action or a die does in In Security. It asks only where the choice matters."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from companion.core.messages import Message, msg, verbatim
from companion.in_security import moves
from companion.in_security.choices import all_alike, sensible
from companion.in_security.moves import Move
from companion.in_security.rules import InSecurity
from ui.commands import Command
from ui.commands.play import BeginMove, Play, SelectDice
from ui.view.blocks import Block, Button, Dialog, Dice, Grid, Text, aside, blocks, keypad, pips
from ui.view.in_security import telling, wording
from ui.view.play.state import Arrangement


class Question(NamedTuple):
    """What the board asks about a move that has been begun."""

    say: Message
    moves: list[Move]  # those that it may still become
    taken: int | None  # the die that is being taken, if that is settled
    dice: Mapping[int, Command] = {}  # what a tap on each of the other dice answers
    turning: int | None = None  # the die that an Encryption is to turn


def _verb(move: Move) -> str:
    return str(move).split()[0]


def moves_with(position: InSecurity, die: int) -> list[Move]:
    """Returns the sensible moves that take this die."""
    own = [move for move in position.legal() if isinstance(move, moves.Action) and move.face == die]
    return sensible(position, own)


def command_for(position: InSecurity, own: list[Move]) -> Command:
    """Returns what plays one of these moves of one action, or else asks which."""
    own = sensible(position, own)
    return Play(str(own[0])) if all_alike(position, own) else BeginMove(_verb(own[0]))


def pick(position: InSecurity, die: int) -> Command | None:
    """Returns what tapping a die of the pool does."""
    if not (own := moves_with(position, die)):
        return None
    one_action = len(set(map(type, own))) == 1
    return command_for(position, own) if one_action or all_alike(position, own) else SelectDice(die)


def question(position: InSecurity, chosen: Arrangement) -> Question | None:
    """Returns what is still to be asked, after a die has been selected or an action begun."""
    if chosen.selected and (own := moves_with(position, chosen.selected)):
        others = {die: command for die in position.pool if (command := pick(position, die))}
        say = msg("Choose an action for the {die}", die=pips(chosen.selected))
        return Question(say, own, chosen.selected, others)
    verb, _, turning = chosen.begun.partition(" ")
    own = sensible(position, [move for move in position.legal() if _verb(move) == verb])
    match own[0] if own else None:
        case moves.Documents() | moves.Password():
            faces = {m.face: Play(str(m)) for m in own if isinstance(m, moves.Action)}
            return Question(msg("Take the 3 or the 4?"), own, None, faces)
        case moves.Job(_):
            gone = {m.removed: Play(str(m)) for m in own if isinstance(m, moves.Job) and m.removed}
            return Question(msg("Tap the other die that goes"), own, moves.Job.face, gone)
        case moves.Encrypt():
            dice = {die: BeginMove(f"{verb} {die}") for die in _turns(own)}
            die = next((die for die in dice if str(die) == turning), None)
            say = msg("Turn the {die} to what?", die=pips(die)) if die else msg("Tap a die to turn")
            return Question(say, own, moves.Encrypt.face, dice, die)
        case moves.Party():
            return Question(msg("Who loses a Secret?"), own, moves.Party.face)
    return None


def _turns(own: list[Move]) -> dict[int, list[int]]:
    """Returns the faces to which these moves' Encryptions turn each die."""
    faces: dict[int, list[int]] = {}
    for move in own:
        if isinstance(move, moves.Encrypt) and move.turned:
            faces.setdefault(move.turned[0], []).append(move.turned[1])
    return faces


def turning_keys(own: list[Move], die: int) -> Dice:
    def turn(die: int, to: int) -> Play:
        return Play(str(moves.Encrypt((die, to))))

    return keypad(_turns(own)[die], 6, partial(turn, die))


def _choices(position: InSecurity, own: list[Move]) -> Iterator[Block]:
    """Yields a button for each move. Encryption's many are a keypad for each die."""
    plain = (move for move in own if not (isinstance(move, moves.Encrypt) and move.turned))
    buttons = (
        Button(wording.label_of(move), Play(str(move)), verbatim(telling.effects(position, move)))
        for move in plain
    )
    yield Text(wording.TITLES[type(own[0])], "strong", "action")
    yield Grid(tuple(buttons), 140, 3)
    for die in _turns(own):
        yield from (Text(msg("Or turn a {die} to:", die=pips(die))), turning_keys(own, die))


def other_choices(position: InSecurity) -> Button | None:
    """Returns a way to the moves that the mat passes over, for a table at which one was played."""
    legal, parts = position.legal(), list[Block]()
    for kind in wording.FACES:
        own: list[Move] = [move for move in legal if type(move) is kind]
        if len(own) > 1 and (sensible(position, own) != own or all_alike(position, own)):
            parts += _choices(position, own)
    label = msg("Other choices")
    why = aside(msg("The mat makes these choices for you, since none of them would gain more."))
    return Button(label, Dialog(label, blocks(why, parts)), icon="git-fork") if parts else None
