"""The panel in which a roll is entered and then placed. It is the same size for both."""

from dataclasses import replace

from companion.core.messages import Message, msg, verbatim
from companion.intrusion.rules import LAST_ROLL_FREE, Intrusion, Place
from ui.commands.play import Play, SetDiceOwned
from ui.view.blocks import (
    Block,
    Box,
    Button,
    Dialog,
    Dice,
    DrawnDie,
    Field,
    Grid,
    Text,
    aside,
    column,
    panel,
    row,
)
from ui.view.intrusion import wording
from ui.view.intrusion.playing import hand
from ui.view.intrusion.playing.firewalls import Placement
from ui.view.play import entry
from ui.view.play.notes import HELD, note_lines
from ui.view.play.state import Note, PlayState
from ui.view.theme import TARGET, Tone

State = PlayState[Intrusion]
HOW_MANY = msg("How many d10s do you have?")
SEVERAL_THROWS = msg("With fewer dice than the pool, a roll is made in several throws.")
SIDE_WIDTH = 370  # of the notes and buttons, where they stand beside the dice


def owned_question(state: State) -> Dialog:
    counts = (Button(verbatim(n), SetDiceOwned(n), selected=n == state.owned) for n in range(1, 21))
    more = Field(
        "owned", msg("More than 20"), kind="number", command=SetDiceOwned(), fills="value",
        submit=msg("That many"),
    )  # fmt: skip
    parts = (aside(SEVERAL_THROWS), Grid(tuple(counts), 52, 5), more)
    return Dialog(HOW_MANY, parts, lasting=True, key="owned")


def disconnect_button(position: Intrusion, quiet: bool = False) -> Button:
    now = Button(msg("Disconnect now"), Play("disconnect"), tone="danger")
    ask = Dialog(
        msg("Disconnect?"), (Text(msg("You get out safely.")), Text(wording.NOTHING_EARNED), now)
    )
    tone: Tone = "danger" if position.last_chance else "text"
    action = ask if position.may_disconnect else None
    return Button(msg("Disconnect"), action, tone=tone, icon="plugs", quiet=quiet)


def last_move(state: State) -> Note | None:
    """Returns the line under the dice: the last move's news, or whether a response is coming."""
    if not state.steps:
        return None
    before, event, _ = step = state.steps[-1]
    if isinstance(event, Place) and isinstance(before, Intrusion):
        if wording.responds_to(before, event):
            return Note(wording.sentences(wording.news(before, event)), "orange", "lightning")
        if fallen := wording.bypassed_by(before, event):
            return Note(fallen, "gain", "lock-open")
    if not state.position.rolled:
        return Note(wording.log_line(step))
    if state.position.last_chance:
        return None
    if wording.responds_to(state.position, Place()):
        return Note(msg("The System responds after this round."))
    return Note(msg("No response follows this round."))


def _notes(state: State, lines: int, leave: bool) -> Box:
    """Returns the notes, beside the icons that correct a misread die and, with `leave`, disconnect."""
    notes, position = [note for note in state.notes if note.say != HELD], state.position
    if state.roll and not (state.owned or position.dice or position.rounds):
        notes.append(Note(HOW_MANY, "action", "question", owned_question(state)))
    if (last := last_move(state)) and len(notes) < lines:
        notes.append(last)
    return row(
        replace(note_lines(notes, lines), grow=1),
        entry.misread_button(state.read, 10) if state.read else None,
        disconnect_button(position, quiet=True) if leave and state.acting else None,
        gap=2,
        align="end",
    )


def _heading(state: State, now: Placement) -> tuple[Message, Tone]:
    position = state.position
    if problem := state.roll and entry.entry_problem(state.roll, state.expected):
        return problem, "warning"
    if now.open:
        return hand.forecast(now)
    if state.acting and not state.roll:
        return HELD, "warning"
    if state.acting:
        prompt = wording.prompt(position, state.expected)
        if position.dice or not position.last_chance:
            return prompt, "text"
        if LAST_ROLL_FREE in position.options:
            return msg("Last chance! {prompt}.", prompt=prompt), "danger"
        return msg("{prompt}. Once you roll, you cannot disconnect.", prompt=prompt), "danger"
    names = wording.names(position)
    if position.rolled:
        return msg("{names}: placing dice", names=names), "text"
    return msg("{names}: rolling", names=names), "text"


def _top(state: State, now: Placement, height: float, size: float) -> Box:
    """Returns the heading, with the dice of this roll's earlier throws under it."""
    say, tone = _heading(state, now)
    earlier = state.position.dice if state.roll and tone == "text" else ()
    words = Text(say, "heading", tone, "center", size, lines=1 if earlier else 2, may_cut=now.open)
    thrown = Dice(tuple(DrawnDie(die, dimmed=True) for die in earlier), 10, 26, rows=1, grow=1)
    return column(
        words, thrown if 0 < len(earlier) <= 20 else None, gap=0, height=height, justify="center"
    )


def _dice(state: State, now: Placement, width: float, height: float, largest: int) -> Block:
    if state.roll:
        return replace(entry.entry_panel(state.roll, 10, state.expected), grow=1)
    if state.position.dice:
        return hand.groups(now, width, height, largest)
    return Dice((DrawnDie(None),) * state.position.pool, 10, largest * 0.75, grow=1)


def _controls(now: Placement) -> Box:
    return row(hand.memory(now), hand.take_all_back(now), hand.confirm(now), gap=4, height=TARGET)


def tall_tray(state: State, now: Placement, width: float, height: float) -> Box:
    """Returns the heading, the dice and the notes, one under another."""
    lines, margin = 2 if height > 340 else 1, 6
    top = 38 if lines == 1 else 56
    room = height - 2 * margin - top - (lines + 1) * (TARGET + 4) - 4
    return panel(
        _top(state, now, top, 16 if lines == 1 else 20),
        _dice(state, now, width - 2 * margin, room, 56),
        _controls(now) if now.open else None,
        _notes(state, lines, leave=True),
        padding=margin,
        gap=4,
        width=width,
        height=height,
    )


def wide_tray(state: State, now: Placement, width: float, height: float) -> Box:
    """Returns the heading and the dice, with the notes and the buttons at their side."""
    margin, top = 12, 50
    room = width - SIDE_WIDTH - 3 * margin, height - 2 * margin - top
    dice = column(_top(state, now, top, 23), _dice(state, now, *room, 72), gap=0, grow=1)
    leave = disconnect_button(state.position) if state.acting else None
    buttons = _controls(now) if now.open else row(hand.memory(now), leave, justify="between")
    notes = _notes(state, 2, leave=now.open)
    side = column(notes, replace(buttons, height=56), width=SIDE_WIDTH, justify="between")
    return panel(dice, side, direction="row", padding=margin, gap=margin, height=height)


def watched_tray(state: State, now: Placement, width: float, height: float) -> Box:
    """Returns the roll, or else the news of the last round, as large as they can be."""
    if state.position.dice:
        return panel(
            hand.groups(now, width - 8, height - 8, int(height * 0.6)), padding=4, height=height
        )
    news = last_move(state) if state.position.rounds else None
    say, tone = (news.say, news.tone) if news and news.icon else _heading(state, now)
    words = Text(say, "title", tone, "center", height * 0.33, lines=2, may_cut=True)
    return panel(words, padding=(12, 4), height=height, justify="center")
