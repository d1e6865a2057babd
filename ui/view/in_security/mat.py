"""The eight actions of In Security, as a mat on which each always has the same place."""

from dataclasses import replace

from companion.core.messages import Message, joined, msg
from companion.in_security import moves
from ui.view.blocks import Box, Dialog, Dice, DrawnDie, Grid, Icon, Text, aside, column, row
from ui.view.in_security import offers, rules_text, wording
from ui.view.in_security.turn import TurnShown
from ui.view.theme import Tone


def _why_not(turn: TurnShown, kind: type) -> Dialog:
    """Returns why an action is dimmed, with its rule."""
    position = turn.position
    why = wording.why_not(position, kind) or (
        msg("The die that you chose has other actions.")
        if turn.state.acting
        else msg("It is {name}’s turn.", name=position.player.name)
    )
    rule = rules_text.actions(rules_text.in_force(position)).get(kind, rules_text.HACK)
    parts = Text(why, "strong", "warning"), aside(rule.text)
    return Dialog(rule.title, parts, lasting=True, key=f"why not {kind.__name__}")


def _arranged(icon: Icon, faces: Dice, name: Text, effect: Text, height: float) -> Box:
    """Returns a tile's parts as they fit its height. The lowest tiles have no icon."""
    if height < 54:
        beneath = row(replace(effect, size=12, grow=1), replace(faces, size=15), gap=2)
        return column(replace(name, size=14), beneath, gap=0, padding=(8, 0), justify="center")
    large, size = height > 130, 14 if height < 80 else 16
    side = 40 if large else size * 1.4
    top = row(replace(icon, size=side), replace(faces, size=side * 0.8), justify="between")
    words = column(
        replace(name, size=20 if large else size, lines=2 if large else 1),
        replace(effect, size=17 if large else size - 2),
        gap=0,
    )
    padding = 14 if large else (9, min(9, max(2, (height - 54) / 2)))
    return column(top, words, gap=0, justify="between", padding=padding)


def _tile(turn: TurnShown, kind: type, height: float) -> Box:
    position, question = turn.position, turn.question
    choosing = question and turn.state.arrangement.selected
    possible = question.moves if question and choosing else position.legal()
    own = [move for move in possible if type(move) is kind]
    live, best = bool(own) and turn.state.acting, type(turn.advised) is kind
    asked = kind in map(type, question.moves if question else turn.state.follow.choices)
    solid = live and kind is moves.Hack and not (question or turn.state.follow.choices)
    ink: Tone = "ground" if solid else "text" if own else "dim"
    accent: Tone = "ground" if solid else (turn.own_tone or "action") if live else "edge"
    title, effect = wording.TITLES[kind], wording.short_effect(position, own) if own else None
    said = joined(title, effect)
    helps_rival = any(position.after(m).winners not in ((), (position.turn,)) for m in own)
    gain: Tone = "ground" if solid else "warning" if helps_rival else "gain" if live else "dim"
    lying = position.pool if own else ()
    faces = tuple(DrawnDie(face, dimmed=face not in lying) for face in wording.FACES.get(kind, ()))
    if effect and best:
        effect = msg("{first} {then}", first=wording.advice_mark(gain), then=effect)
    parts = _arranged(
        Icon(wording.ICONS[kind], tone=accent),
        Dice(faces, 6, rows=1),
        Text(title, "strong", ink, lines=1),
        Text(effect or Message(" "), "aside", gain, lines=1, may_cut=True),
        height,
    )
    return replace(
        parts,
        key=f"action {kind.__name__}",
        label=msg("{move} (advised)", move=said) if best else said,
        fill="action" if solid else "control" if live else None,
        edge="warning" if live and asked else "gain" if best else None if live else "control",
        action=offers.command_for(position, own) if live else _why_not(turn, kind),
        dimmed=not live,
        keys=("h",) if live and kind is moves.Hack else (),
    )


def mat(turn: TurnShown, across: int, height: float, width: float = 0) -> Grid:
    gap, rows = 10 if across > 2 else 6, len(wording.ICONS) // across
    tiles = (_tile(turn, kind, (height + gap) / rows - gap) for kind in wording.ICONS)
    return Grid(tuple(tiles), 100, across, gap, height=height, width=width)
