"""Timing and intervals, as every benchmark reports them."""

import resource
import time
from collections.abc import Callable
from statistics import median


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def median_ms(work: Callable[[], object], times: int = 30) -> float:
    """Returns the median time of a call, after one run to warm up."""
    work()
    return 1000 * median(seconds(work) for _ in range(times))


def peak_megabytes() -> float:
    """Returns the most memory that this process has used, on Linux."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def interval(wins: float, games: int) -> str:
    """Returns a share with its 95% Wilson interval."""
    share, pull = wins / games, 1.96**2 / games
    middle = (share + pull / 2) / (1 + pull)
    half = 1.96 * (share * (1 - share) / games + pull / 4 / games) ** 0.5 / (1 + pull)
    return f"{share:.1%} ({middle - half:.1%} to {middle + half:.1%})"
