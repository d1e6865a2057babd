"""Tonight's line-up: runs that the GM has set up, to hand out later."""

import secrets
from dataclasses import replace

from companion.core.messages import msg
from companion.intrusion.library import Library
from companion.intrusion.prepared import PreparedSystem
from companion.intrusion.rules import Intrusion
from ui.control.devices.device import Device
from ui.control.play.handouts import PlannedRun
from ui.control.screens.intrusion.preparing import Preparation
from ui.view.intrusion import PRESENTER


def plan(preparation: Preparation, prepared: PreparedSystem, key: str = "") -> PlannedRun:
    """Returns the chosen Hackers' run against a System. Raises GameError."""
    answers, name = PRESENTER.answers_for(preparation.start(prepared.system)), prepared.system.name
    source = name if preparation.library.named(name) == prepared else ""
    return PlannedRun(key or secrets.token_hex(6), Intrusion.GAME, answers, prepared.notes, source)


def up_to_date(planned: PlannedRun, library: Library) -> PlannedRun:
    """Returns a planned run with whatever the GM has since changed in its saved System."""
    if saved := planned.source and library.named(planned.source):
        block = PreparedSystem(saved.system).stat_block()
        return replace(planned, answers=planned.answers | {"system": block}, notes=saved.notes)
    return planned


def add(device: Device, planned: PlannedRun) -> None:
    """Puts a run at the end of the line-up, or in the place of the one that has its key."""
    handouts = device.controller.handouts
    by_key = {one.key: one for one in handouts.line_up} | {planned.key: planned}
    handouts.set_line_up(list(by_key.values()))
    place = list(by_key).index(planned.key) + 1
    device.notices.show(msg("It is number {n} for tonight, on the GM's screen.", n=place), "gain")


def drop(device: Device, key: str) -> None:
    handouts = device.controller.handouts
    handouts.set_line_up([one for one in handouts.line_up if one.key != key])
