"""The blocks of an Intrusion run: its Firewalls, the dice to place, and the report."""

from companion.core.messages import msg, verbatim
from companion.intrusion.rules import Intrusion, Place, RunStatus
from companion.intrusion.system import TOP_RATING
from ui.commands.play import Arrange, ConfirmMove, PlaceDice, Play, PlayNumber, Rematch, SelectDice
from ui.view.blocks import (
    Box,
    Button,
    Copy,
    Dialog,
    Dice,
    Die,
    Grid,
    Text,
    aside,
    blocks,
    panel,
    row,
)
from ui.view.intrusion import placing, wording
from ui.view.play.presenter import Drawn
from ui.view.theme import Tone

SELECT_FIRST = msg("Tap a group of dice first, and then a Firewall.")


def _firewall(wall: placing.WallView, tap: PlaceDice | None) -> Box:
    held: Tone = "gain" if wall.bypassed else "text"
    count = f"{wall.kept + wall.added}/{wall.encryption}"
    title = Text(msg("{wall}  {count}", wall=wall.title, count=count), "strong")
    dice = [Die(wall.value or 0, held)] * wall.kept + [Die(wall.value or 0, "warning")] * wall.added
    dice += [Die(0)] * (wall.encryption - len(dice))
    hint = wall.hint or (msg("Tap to take a die back.") if wall.added else verbatim(""))
    parts = blocks(
        row((title, Text(wall.status, tone=held, align="right"))),
        Dice(tuple(dice), 10, "fitted"),
        Text(hint, "aside", "warning" if wall.target else "dim") if tap else None,
    )
    tone: Tone = "gain" if wall.bypassed else "warning" if wall.target else "edge"
    return panel(parts, tone, tap, lit=wall.target)


def kernels(position: Intrusion, place: Place, selected: int | None) -> Drawn:
    """Yields each Kernel above its Firewalls, which stand two abreast if they are many."""
    least = 270 if len(position.walls) > 3 else 2000

    def open_to(wall: placing.WallView) -> bool:
        return position.awaiting == "move" and not wall.bypassed

    for kernel in placing.kernels(position, place, selected):
        title = msg("{kernel}: {status}", kernel=kernel.title, status=kernel.status)
        yield Text(title, "strong", "pink")
        yield aside(kernel.devices) if kernel.devices else None
        walls = (
            _firewall(wall, PlaceDice(wall.index, selected, str(place)) if open_to(wall) else None)
            for wall in kernel.walls
        )
        yield Grid(tuple(walls), least, 2)


def disconnect_button(position: Intrusion) -> Button | None:
    cost = Text(msg("A disconnect earns no Reputation, Currency or Advancement."))
    now = Button(msg("Disconnect now"), Play("disconnect"), tone="danger")
    ask = Dialog(msg("Disconnect?"), (cost, now))
    return Button(msg("Disconnect"), ask, tone="danger") if position.may_disconnect else None


def _locks(position: Intrusion, place: Place) -> bool:
    return position.after(place).status is RunStatus.LOCKED_DOWN


def dice_to_place(position: Intrusion, place: Place, selected: int | None) -> Drawn:
    """Yields a die for each number rolled, which stays in its place when none of them is left."""
    left = dict(placing.groups(position, place))

    def group(die: int) -> Die:
        if die not in left:
            return Die(die, "edge", "×0")
        if die == selected:
            return Die(die, "warning", f"×{left[die]}", SelectDice(None))
        tone: Tone = "text" if placing.accepted(position, place, die) else "edge"
        return Die(die, tone, f"×{left[die]}", SelectDice(die))

    yield Dice(tuple(map(group, sorted(set(position.dice)))), 10, "large", "groups")
    if selected is not None:
        yield Text(msg("Now tap a Firewall for your {die}s.", die=selected), "aside", "dim")
    elif not any(placing.accepted(position, place, die) for die in left):
        yield Text(msg("No more dice can be placed in this round."), "aside", "dim")
    elif place.dice:
        yield Text(msg("Tap another group, or a Firewall to take a die back."), "aside", "dim")
    else:
        yield Text(SELECT_FIRST, "aside", "dim")


def forecast(position: Intrusion, place: Place) -> Box:
    first, *rest = placing.forecast(position, place)
    if _locks(position, place):
        return panel(blocks(Text(first, "strong", "danger"), map(Text, rest)), "danger")
    return panel(blocks(Text(first), map(Text, rest)))


def round_buttons(position: Intrusion, place: Place) -> Grid:
    clear = Button(msg("Take all back"), Arrange(str(Place())), tone="dim") if place.dice else None
    return Grid(blocks(clear, disconnect_button(position)))


def confirm_button(position: Intrusion, place: Place) -> Button:
    locks = _locks(position, place)
    label = msg("Confirm") if place.dice else msg("Place nothing")
    return Button(
        msg("{action}: {why}", action=label, why=msg("This means Lock Down")) if locks else label,
        ConfirmMove(str(place)),
        None,
        "danger" if locks else "gain",
        solid=bool(place.dice),
    )


def backtrace(position: Intrusion) -> Drawn:
    """Yields the results so far, and a field for each Hacker who has yet to report."""
    yield Text(
        msg(
            "The run has failed. Roll Speed by your game's own rules, and enter the Tier of success."
        )
    )
    yield from (Text(line, tone="warning") for line in wording.backtraces(position))
    for name in position.unreported if len(position.hackers) > 1 else [""]:
        label = msg("Tier rolled by {name}", name=name) if name else msg("Tier rolled")
        tier = PlayNumber(f"backtrace {name}".strip())
        yield NumberField(label, tier, 0, TOP_RATING, msg("Record it"), blank=True)


def report(position: Intrusion) -> Drawn:
    first, *rest = lines = wording.report(position)
    tone: Tone = "gain" if position.status is RunStatus.CRACKED else "danger"
    reward = Text(rest.pop(), "heading", "warning") if position.reward else None
    yield panel(blocks(Text(first, "title", tone), reward, map(Text, rest)), tone)
    buttons = (
        Button(msg("Copy the report"), Copy(tuple(lines)), solid=True),
        Button(msg("Run it again"), Rematch()),
        Button(msg("Review"), Open("review")),
        Button(msg("Export the record"), Open("export")),
    )
    yield Grid(buttons)
