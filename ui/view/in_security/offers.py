"""The legal moves of In Security as buttons: one for each action, with its choices behind it."""

from collections.abc import Iterator
from functools import partial

from companion.in_security import moves
from companion.in_security.moves import Move
from companion.in_security.rules import InSecurity
from companion.messages import msg
from companion.record import read_event
from ui.commands import Play
from ui.view.blocks import Action, Block, Button, Dialog, Text, Tone, aside, blocks, keypad
from ui.view.in_security import wording
from ui.view.in_security.rules_text import RULES


def _turn(die: int, to: int) -> Play:
    return Play(str(moves.Encrypt((die, to))))


def _choices(position: InSecurity, own: list[Move]) -> Iterator[Block]:
    """Yields a button for each choice. Encryption's many are a keypad for each die."""
    turns: dict[int, list[int]] = {}
    for move in own:
        if isinstance(move, moves.Encrypt) and move.turned:
            turns.setdefault(move.turned[0], []).append(move.turned[1])
        else:
            yield Button(
                wording.label_of(move), Play(str(move)), wording.choice_detail(position, move)
            )
    for die, faces in turns.items():
        yield Text(msg("Or turn a {die} to:", die=die))
        yield keypad(faces, 6, partial(_turn, die))


def offers(position: InSecurity, legal: list[Move]) -> list[Button]:
    """Returns a button for each action among these moves. One with several choices opens them."""
    buttons = []
    for kind, title in wording.TITLES.items():
        own = [move for move in legal if isinstance(move, kind)]
        if not own:
            continue
        action: Action = Play(str(own[0]))
        if len(own) > 1:
            action = Dialog(title, blocks(_choices(position, own), aside(dict(RULES)[title])))
        faces = tuple(sorted({move.face for move in own if isinstance(move, moves.Action)}))
        effect = wording.best_effect(position, own)
        tone: Tone = "cyan" if faces else "pink"
        buttons.append(Button(title, action, effect, tone, align="left", faces=faces))
    return buttons


def pick(position: InSecurity, value: int) -> Action | None:
    """Returns what picking a die does: its move if there is no real choice, or else the choices."""
    own: list[Move] = [
        m for m in position.legal() if isinstance(m, moves.Action) and m.face == value
    ]
    if not own:
        return None
    if value == moves.Stash.face:
        return Play(str(read_event(position, "stash")))
    buttons = offers(position, own)
    if len(buttons) == 1:
        return buttons[0].action
    return Dialog(msg("Take the {die}", die=value), tuple(buttons))
