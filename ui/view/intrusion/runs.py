"""The GM's screen: each run that has been handed to a phone, and the code that opens it."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.core.advice import Chance
from companion.core.game import Position
from companion.core.messages import Message, msg, verbatim
from ui.commands.gm import CloseRun, NextCombatTurn, SetTerm, ShowCode, Term
from ui.commands.starting import OpenSavedGame
from ui.view.blocks import Blocks, Box, Button, Dialog, Grid, Text, aside, blocks, panel, qr_code
from ui.view.play.advice import with_margin
from ui.view.play.presenter import presenter_of
from ui.view.theme import Tone

GAME = "intrusion"  # the one that has a GM
TITLE = msg("GM's screen")
HAND_OUT = msg("Hand out a System")
HELD = msg("Wait for the next combat turn")
TERMS: dict[Term, Message] = {
    "advice": msg("Advice"),
    "undo": msg("Undo"),
    "paced": msg("One roll a combat turn"),
}


@dataclass(frozen=True)
class Run:
    id: str
    position: Position
    chance: Chance | None  # of winning, once it has been worked out
    terms: frozenset[str]  # those that are on
    held: bool


def ending(position: Position) -> Message:
    who, outcome = presenter_of(position).headline(position)
    return msg("A run has ended. {who}: {outcome}", who=who, outcome=outcome)


def _close_button(run: Run) -> Button:
    if run.position.awaiting is None:
        return Button(msg("Close"), CloseRun(run.id), tone="dim")
    kept = Text(msg("Its code stops working. The run is kept in Saved games."))
    ask = Dialog(
        msg("Close this run?"), (kept, Button(msg("Close"), CloseRun(run.id), tone="danger"))
    )
    return Button(msg("Close"), ask, tone="dim")


def _card(run: Run) -> Box:
    presenter, playing = presenter_of(run.position), run.position.awaiting in ("roll", "move")
    chance = with_margin(run.chance) if run.chance else verbatim("...")
    buttons = (
        Button(msg("Open"), OpenSavedGame(run.id)),
        Button(msg("Code"), ShowCode(run.id)),
        _close_button(run),
    )
    parts = blocks(
        presenter.glance(run.position),
        Text(msg("Chance: {chance}", chance=chance), tone="gain") if playing else None,
        aside(msg("Waiting for the next combat turn.")) if run.held else None,
        Grid(buttons, least=80),
    )
    tone: Tone = "danger" if presenter.warning(run.position) else "action" if playing else "warning"
    return panel(parts, tone)


def overview(runs: Sequence[Run]) -> Blocks:
    if not runs:
        how = msg(
            "Hand a System to a Hacker's phone, and get on with the game. The code opens that run "
            "alone, and every run shows here."
        )
        return (aside(how),)
    paced = any("paced" in run.terms and run.position.awaiting for run in runs)
    turn = Button(msg("Next combat turn"), NextCombatTurn(), tone="warning", solid=True)
    return blocks(turn if paced else None, Grid(tuple(map(_card, runs)), least=300))


def code_dialog(run: Run, url: str, saved: bool) -> Dialog:
    """Returns a run's code and switches. `saved` says whether they will outlive a restart."""

    def switch(term: Term) -> Button:
        on = term in run.terms
        state = msg("On") if on else msg("Off")
        return Button(TERMS[term], SetTerm(run.id, term, not on), state, "gain" if on else "dim")

    who, _ = presenter_of(run.position).headline(run.position)
    unsaved = msg("This code cannot be saved just now, so a restart would end it.")
    parts = blocks(
        qr_code(url),
        Text(verbatim(url), "aside", "action", "center"),
        Grid(tuple(map(switch, TERMS)), least=140),
        aside(msg("The Hacker scans this code. It opens this run, and nothing else.")),
        None if saved else Text(unsaved, "strong", "danger"),
    )
    return Dialog(who, parts)
