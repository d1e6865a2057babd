"""The legal moves of In Security as buttons: one for each action, with any real choice behind it."""

from collections.abc import Iterator
from functools import partial

from companion.core.messages import msg
from companion.in_security import moves
from companion.in_security.choices import all_alike, made_for_player, sensible
from companion.in_security.moves import Move
from companion.in_security.rules import InSecurity
from ui.commands.play import Play, SelectDice
from ui.view.blocks import Action, Block, Blocks, Button, Dialog, Grid, Text, aside, blocks, keypad
from ui.view.in_security import rules_text, wording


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


def _choosing(position: InSecurity, own: list[Move]) -> Dialog:
    rule = rules_text.actions(rules_text.in_force(position))[type(own[0])]
    return Dialog(rule.title, blocks(_choices(position, own), aside(rule.text)))


def action_for(position: InSecurity, own: list[Move]) -> Action:
    """Returns what tapping an action does. It asks only if the choice among its moves matters."""
    if move := made_for_player(position, type(own[0])):
        return Play(str(move))
    own = sensible(position, own)
    return _choosing(position, own)


def _by_action(legal: list[Move]) -> list[list[Move]]:
    groups = ([move for move in legal if isinstance(move, kind)] for kind in wording.TITLES)
    return [own for own in groups if own]


def offers(position: InSecurity, legal: list[Move]) -> list[Button]:
    """Returns a button for each action among these moves. A 3 or a 4 on one can itself be tapped."""
    buttons = []
    for own in _by_action(legal):
        title, effect = wording.TITLES[type(own[0])], wording.best_effect(position, own)
        buttons.append(Button(title, action_for(position, own), effect, align="left"))
    return buttons


def other_moves(position: InSecurity) -> Button | None:
    """Returns a way to the moves that `offers` passes over, for a table at which one was played."""
    parts: list[Block] = []
    for own in _by_action(position.legal()):
        if sensible(position, own) != own or (len(own) > 1 and all_alike(position, own)):
            title = Text(wording.TITLES[type(own[0])], "strong", "action")
            parts += [title, *_choices(position, own)]
    label = msg("Other choices")
    return Button(label, Dialog(label, tuple(parts)), tone="dim") if parts else None


def party_targets(position: InSecurity) -> dict[str, Play]:
    """Returns the Office Party that hits each player, by their name."""
    parties = (move for move in position.legal() if isinstance(move, moves.Party))
    return {move.target: Play(str(move)) for move in parties}


def party_question(position: InSecurity) -> Blocks:
    parties: list[Move] = [moves.Party(name) for name in party_targets(position)]
    return (
        Text(msg("Office Party: who loses a Secret?"), "heading", "warning"),
        Grid(blocks(_choices(position, parties)), 160, 2),
        Button(msg("Cancel"), SelectDice(None), tone="dim"),
    )


def pick(position: InSecurity, value: int) -> Action | None:
    """Returns what picking a die does: its move if there is no real choice, or else the choices."""
    own: list[Move] = [
        m for m in position.legal() if isinstance(m, moves.Action) and m.face == value
    ]
    if not own:
        return None
    own = sensible(position, own)
    if all_alike(position, own):
        return Play(str(own[0]))
    buttons = offers(position, own)
    if len(buttons) == 1:
        return buttons[0].action
    return Dialog(msg("Take the {die}", die=value), tuple(buttons))
