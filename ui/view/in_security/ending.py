"""The end of a game of In Security: the promotion, the final standings, and a picture to share."""

from dataclasses import replace

from companion.core.messages import joined, msg, verbatim
from ui.commands.history import ShowReview
from ui.commands.play import Rematch
from ui.view.blocks import (
    Box,
    Button,
    Dialog,
    Icon,
    Motion,
    SharePicture,
    Text,
    column,
    meter,
    panel,
    row,
)
from ui.view.in_security import wording
from ui.view.in_security.pool import last_move
from ui.view.in_security.turn import TurnShown
from ui.view.play.guide import lesson_panel
from ui.view.play.notes import note_lines
from ui.view.theme import Tone

_CROWNING = Motion(y=-60, scale=2, turn=-25, opacity=0, seconds=0.6, ease="back")
PICTURE = 720  # the side of the picture to share


def winners_tone(turn: TurnShown) -> Tone:
    return turn.tones[turn.position.winners[0]]


def _promotion(turn: TurnShown, size: float) -> Box:
    position = turn.position
    won = [position.players[seat] for seat in position.winners]
    title = msg("{name} is promoted", name=won[0].name)
    if len(won) > 1:  # only a Two-Man Job can do that
        title = msg("{name} and {other} are promoted", name=won[0].name, other=won[1].name)
    how = msg(
        "{secrets} Secrets on turn {turn}",
        secrets=max(player.secrets for player in won),
        turn=wording.turns_played(turn.state.steps),
    )
    return column(
        Icon("crown", size * 2.1, winners_tone(turn), key="crown", enter=_CROWNING),
        Text(title, "giant", align="center", size=size, lines=3, may_cut=True),
        Text(how, align="center", size=max(15, size * 0.34)),
        gap=0,
        justify="center",
    )


def _standings(turn: TurnShown, size: float) -> Box:
    position = turn.position

    def line(seat: int) -> Box:
        (name, secrets, _), tone = position.players[seat], turn.tones[seat]
        return row(
            Text(verbatim(name), "strong", tone, size=size, lines=1, may_cut=True, grow=3),
            replace(meter(secrets, position.goal, tone, size / 2), grow=5),
            Text(verbatim(secrets), "strong", align="right", size=size, width=size * 1.5),
        )

    order = sorted(
        range(len(position.players)),
        key=lambda seat: (seat not in position.winners, -position.players[seat].secrets),
    )
    last = last_move(turn)
    told = Text(last, "aside", "dim", "center", max(13, size * 0.7), 1, True) if last else None
    return panel(map(line, order), told, gap=size * 0.3, padding=size * 0.7)


def _picture(turn: TurnShown) -> SharePicture:
    made_by = joined(msg("In Security"), msg("Dice Companion"))
    signature = Text(made_by, align="center")
    card = column(
        replace(_promotion(turn, 56), grow=1), _standings(turn, 24), signature,
        gap=18, padding=40, fill="ground", glow=winners_tone(turn), radius=0,
        width=PICTURE, height=PICTURE,
    )  # fmt: skip
    return SharePicture(card, "in-security")


def _buttons(turn: TurnShown, height: float) -> Box:
    state, more = turn.state, msg("More")
    rematch = Button(msg("Rematch"), Rematch(), solid=True, grow=1, height=height)
    others = [
        Button(msg("Review"), ShowReview(), icon="chart-line", height=height),
        Button(msg("Share"), _picture(turn), icon="share-network", height=height),
    ]
    if state.afterwards:
        others.append(Button(more, Dialog(more, state.afterwards), icon="dots-three", quiet=True))
    if state.room.width < 500 or (state.room.wide and state.room.height < 600):
        return column(rematch, row(replace(one, grow=not one.quiet) for one in others))
    return row(rematch, others, justify="center")


def ending(turn: TurnShown) -> Box:
    state, room = turn.state, turn.state.room
    lesson = state.lesson and lesson_panel(state.lesson)
    notes = note_lines(state.notes) if state.notes else None
    if room.wide and (state.watching or room.height < 600):
        size = room.height / (15 if state.watching else 24)
        left = column(replace(_promotion(turn, size * 2), grow=1), grow=1)
        right = column(_standings(turn, size), lesson, notes, grow=1.2, justify="center")
        buttons = () if state.watching else (_buttons(turn, 44),)
        return row(replace(left, blocks=(*left.blocks, *buttons)), right, gap=20)
    large = min(room) >= 600
    promotion = _promotion(turn, 64 if large else 40)
    parts = promotion, _standings(turn, 22 if large else 16), lesson, notes
    buttons_row = None if state.watching else _buttons(turn, 54 if large else 44)
    whole = column(
        parts, buttons_row, gap=14 if large else 8, width=min(room.width, 660), justify="center"
    )
    return column(replace(whole, grow=1))
