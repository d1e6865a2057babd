"""The arithmetic of rows and columns: who gets how much of a length, and where each part starts."""

from collections.abc import Sequence
from typing import NamedTuple


class Claim(NamedTuple):
    """What one block asks of a row's width or a column's height."""

    natural: float
    grow: float
    least: float  # it is squeezed no further


def shared_out(claims: Sequence[Claim], length: float, saved: float = 0) -> list[float]:
    """Returns each block's length. If they ask for too much, the longest are squeezed first.

    At least the length `saved` is left to the blocks that grow.
    """
    weights = sum(claim.grow for claim in claims)
    sizes = [0.0 if claim.grow else claim.natural for claim in claims]
    if sum(sizes) > length - saved + 0.01:
        low, high = 0.0, max(sizes)
        for _ in range(14):
            cap = (low + high) / 2
            capped = (min(s, max(cap, c.least)) for s, c in zip(sizes, claims, strict=True))
            low, high = (cap, high) if sum(capped) <= length - saved else (low, cap)
        sizes = [min(s, max(low, c.least)) for s, c in zip(sizes, claims, strict=True)]
    spare = max(0.0, length - sum(sizes))
    return [spare * c.grow / weights if c.grow else s for s, c in zip(sizes, claims, strict=True)]


def offset(how: str, spare: float) -> float:
    """Returns how much of some spare length goes before a block that is placed so."""
    return max(0.0, spare) * {"center": 0.5, "end": 1, "right": 1}.get(how, 0)


def starts(sizes: Sequence[float], length: float, gap: float, justify: str) -> list[float]:
    spare = length - sum(sizes) - gap * (len(sizes) - 1)
    if justify == "between" and len(sizes) > 1:
        gap += max(0.0, spare) / (len(sizes) - 1)
    found = [offset(justify, spare)]
    for size in sizes[:-1]:
        found.append(found[-1] + size + gap)
    return found[: len(sizes)]


def broken_into_lines(widths: Sequence[float], length: float, gap: float) -> list[list[int]]:
    """Returns the numbers of the blocks on each line of a row that wraps."""
    lines: list[list[int]] = []
    used = length + 1
    for at, width in enumerate(widths):
        if used + width > length + 0.01:
            lines.append([])
            used = 0
        lines[-1].append(at)
        used += width + gap
    return lines
