"""A run in a few lines, for the GM's screen."""

from companion.core.messages import msg, verbatim
from companion.intrusion.rules import Intrusion, RunStatus
from ui.view.blocks import Grid, Text
from ui.view.intrusion import wording
from ui.view.play.presenter import Drawn
from ui.view.theme import Tone


def glance(position: Intrusion) -> Drawn:
    names = tuple(hacker.name for hacker in position.hackers)
    system = wording.title(position.system)
    yield Text(msg("{names} against {system}", names=names, system=system), "heading")
    running = position.status is RunStatus.RUNNING
    tone: Tone = (
        "action" if running else "gain" if position.status is RunStatus.CRACKED else "danger"
    )
    yield Text(wording.prompt(position), "strong", tone)
    walls = (
        Text(
            verbatim(f"#{n} {wall.filled}/{wall.encryption}"),
            tone="gain" if wall.bypassed else "text",
        )
        for n, wall in enumerate(position.walls, 1)
    )
    fallen = sum(wall.bypassed for wall in position.walls)
    yield Text(msg("Firewalls bypassed: {n} of {all}", n=fallen, all=len(position.walls)))
    yield Grid(tuple(walls), least=70)
    if running and position.last_chance:
        yield Text(msg("Last chance"), "strong", "danger")
