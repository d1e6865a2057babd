"""The countdown as a track: the safe rolls, those that follow a response, and then the Lock Down."""

from companion.core.messages import Message, msg, plural, verbatim
from companion.intrusion.countdown import Countdown, countdown
from companion.intrusion.filling import can_crack
from companion.intrusion.rules import Intrusion
from ui.view.blocks import POP, Box, Dialog, Icon, Text, aside, column, layers, panel, row
from ui.view.intrusion import naming
from ui.view.theme import Tone


def _rise(count: Countdown) -> str:
    low, high = count.rises[0], count.rises[-1]
    return f"+{low}" if low == high else f"+{low}–{high}"


def _words(position: Intrusion, count: Countdown) -> tuple[Message, Message, Tone]:
    """Returns how the countdown stands, what comes after that, and its colour."""
    if count.roll == count.last and can_crack(position):
        return msg("Last roll"), msg("It is enough"), "gain"
    if count.roll == count.last:
        return msg("Last chance"), msg("Then Lock Down"), "danger"
    if count.roll > count.last_safe:
        left = plural("{n} roll left", "{n} rolls left", count.last - count.roll + 1)
        return left, msg("{rise} every roll", rise=_rise(count)), "orange"
    then = msg("Then {rise} a roll", rise=_rise(count))
    if count.last_safe == count.last:
        then = msg("Then Lock Down")
    if count.roll == count.last_safe:
        return msg("Last safe roll"), then, "warning"
    safe = plural("{n} safe roll", "{n} safe rolls", count.last_safe - count.roll + 1)
    return safe, then, "action"


def _shown_rolls(count: Countdown, most: int) -> list[int | None]:
    """Returns the rolls that get a cell. None stands for later ones that there is no room for."""
    first = max(1, min(count.roll - 1, count.last - most + 1))
    rolls: list[int | None] = [*range(first, count.last + 1)]
    return rolls if len(rolls) <= most else [*rolls[: most - 1], None]


def _cell(count: Countdown, roll: int | None, tone: Tone, size: float, keyed: bool) -> Box:
    late = (roll or count.last) > count.last_safe
    label = "…" if roll is None else str(roll)
    if late and roll:
        label = _rise(count) if len(count.rises) == 1 else "+"
    now, past = roll == count.roll, roll is not None and roll < count.roll
    ink: Tone = "ground" if now else "dim" if past else "danger" if late else "text"
    return layers(
        Text(verbatim(label), "strong", ink, "center", size, lines=1),
        fill=tone if now else "ground" if past or late else "control",
        tint="danger" if late and not (now or past) else None,
        radius=size / 2,
        grow=1,
        key=f"roll {roll}" if now and keyed else "",
        enter=POP if now else None,
    )


def cells(position: Intrusion, width: float, height: float, keyed: bool = True) -> Box:
    """Returns a cell for each roll, with the present one lit, and the siren at their end."""
    count, size = countdown(position), height * 0.42
    tone, gap = _words(position, count)[2], height / 9
    rolls = _shown_rolls(count, max(3, int(width / (size * 1.35 + gap)) - 1))
    siren = layers(Icon("siren", size * 1.2, "ground"), fill="danger", radius=size / 2, grow=1)
    shown = (_cell(count, roll, tone, size, keyed) for roll in rolls)
    return row(shown, siren, gap=gap, height=height, grow=1)


def standing(position: Intrusion) -> tuple[Message, Tone]:
    """Returns how the countdown stands in a few words, and its colour."""
    now, _, tone = _words(position, countdown(position))
    return now, tone


def ratings_sheet(position: Intrusion) -> Dialog:
    parts = (
        column(Text(title, "strong"), aside(ratings), gap=0)
        for title, ratings in naming.rated_parts(position.system)
    )
    return Dialog(naming.title(position.system), tuple(parts), lasting=True, key="ratings")


def track(position: Intrusion, width: float, height: float) -> Box:
    """Returns the track beside what it means. A tap shows the System's ratings."""
    now, then, tone = _words(position, countdown(position))
    roomy, margin = width > 600, height / 7
    beside = height * (3.6 if roomy else 2.3)
    words = column(
        Text(now, "heading", tone, size=height * 0.33, lines=1),
        Text(then, "aside", "dim", size=max(12, height * 0.21), lines=1),
        gap=0,
        justify="center",
        grow=1,
    )
    icon = Icon("cpu", height * 0.55, tone) if roomy else None
    return panel(
        row(icon, words, gap=margin, width=beside),
        cells(position, width - beside - 4 * margin, height - 2 * margin),
        direction="row",
        height=height,
        padding=(margin * 1.4, 2),
        gap=margin,
        action=ratings_sheet(position),
        label=verbatim((now, then)),
    )
