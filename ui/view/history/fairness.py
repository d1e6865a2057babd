"""Whether the table's dice are fair: how often each face has come up, for each kind of die."""

from collections.abc import Iterable
from statistics import mean

from companion.core.messages import dice_count, joined, msg, verbatim
from companion.history.played import SUSPICIOUS, Fairness
from ui.view.blocks import Box, Text, aside, chip, column, layers, row
from ui.view.history.tables import section
from ui.view.theme import Style, Tone

HEIGHT = 84  # of the tallest column


def _verdict(fairness: Fairness) -> Box:
    if (p := fairness.p_value) is None:
        return chip(msg("Roll {n} more to tell", n=fairness.needed), "hourglass")
    if p < SUSPICIOUS:
        return chip(msg("Uneven (p < {p})", p=SUSPICIOUS), "warning", "warning")
    return chip(msg("Look fair (p = {p})", p=f"{p:.2f}"), "check-circle", "gain")


def _faces(faces: range, counts: list[int]) -> Box:
    """Returns a column for each face, under a line at the count that fair dice would come near."""
    scale, gap = HEIGHT / max(counts), 6 if len(counts) <= 10 else 2

    def labels(values: Iterable[int], style: Style, tone: Tone) -> Box:
        return row(
            (Text(verbatim(n), style, tone, "center", 12, 1, grow=1) for n in values), gap=gap
        )

    columns = (
        column(Box(fill="action", radius=3, height=max(1, n * scale)), justify="end", grow=1)
        for n in counts
    )
    level = column(
        Box(fill="text", height=1, radius=0), Box(height=mean(counts) * scale), justify="end", gap=0
    )
    return column(
        labels(counts, "small", "dim") if len(counts) <= 12 else None,
        layers(row(columns, gap=gap), level, height=HEIGHT + 1),
        labels(faces, "strong", "text"),
        gap=2,
    )


def _kind(fairness: Fairness) -> Box:
    counts = fairness.counts
    title = joined(f"d{fairness.sides}", dice_count(sum(counts)))
    return column(
        row(Text(title, "strong", grow=1), _verdict(fairness)), _faces(fairness.faces, counts)
    )


def fairness_section(kinds: Iterable[Fairness]) -> Box:
    rolled = [_kind(fairness) for fairness in kinds if any(fairness.counts)]
    note = msg("Every real roll in the saved games counts. Virtual ones do not.")
    return section(
        msg("Are my dice fair?"), aside(note), column(rolled, gap=16) if rolled else None
    )
