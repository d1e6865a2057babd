"""The pages of "Correct the game" for In Security.

A page's topic is a word and what it is about, such as `player Ada`, or `pool 2 5` for a pool that
is being put together.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from companion.core.game import Event
from companion.core.messages import Message, msg, spaced, verbatim
from companion.core.text import numbers, unknown_word
from companion.in_security import corrections as events
from companion.in_security import rules
from companion.in_security.moves import Repair
from companion.in_security.rules import InSecurity, Phase, Pool
from ui.commands.play import Correct, ShowCorrections
from ui.view.blocks import (
    Action,
    Block,
    Blocks,
    Button,
    Dialog,
    Dice,
    DrawnDie,
    Field,
    Grid,
    Text,
    aside,
    blocks,
    choice,
    heading,
    keypad,
)
from ui.view.in_security import wording
from ui.view.play.presenter import CORRECT_THE_GAME

POOL, JOIN = msg("Set the pool"), msg("Someone joins")


def player_page(name: str) -> ShowCorrections:
    return ShowCorrections(f"player {name}")


def _pool_page(pool: Pool) -> ShowCorrections:
    return ShowCorrections(f"pool {spaced(sorted(pool))}")


def _choice(label: Message, event: Event, chosen: bool) -> Button:
    return Button(label, Correct(str(event)), selected=chosen)


def _overview(position: InSecurity) -> Iterator[Block]:
    yield aside(msg("Make the game match the table. Undo takes any correction back."))
    players = (
        Button(verbatim(player.name), player_page(player.name), wording.standing_of(player))
        for player in position.players
    )
    yield Grid(tuple(players), 150, 3)
    full = len(position.players) == rules.MOST_PLAYERS
    join = ShowCorrections("join")
    yield Grid(
        (
            Button(POOL, _pool_page(position.pool), wording.pool_line(position)),
            Button(JOIN, None, msg("Six play at most.")) if full else Button(JOIN, join),
        )
    )
    yield heading(msg("Whose turn is it?"))
    turns = (  # to set the turn that is under way would begin it again, and waste a paid Hack
        Button(msg("{name}’s turn", name=name), ShowCorrections(), selected=True)
        if seat == position.turn
        else _choice(msg("{name}’s turn", name=name), events.SetTurn(name), False)
        for seat, name in enumerate(position.names)
    )
    yield Grid(tuple(turns), 150)
    effects = (
        _choice(say, events.SetEffect(effect), effect is position.effect)
        for effect, say in wording.EFFECTS.items()
    )
    yield from (heading(msg("In force this turn")), Grid(tuple(effects), 170))


def _player(position: InSecurity, seat: int) -> Iterator[Block]:
    name, secrets, access = position.players[seat]
    counts = (
        _choice(verbatim(count), events.SetSecrets(name, count), count == secrets)
        for count in range(position.goal + 1)
    )
    yield from (heading(msg("Secrets")), Grid(tuple(counts), 44, 10, 4))
    levels = (
        DrawnDie(
            n,
            "action" if n == access else "text",
            dimmed=n != access,
            action=Correct(str(events.SetAccess(name, n))),
        )
        for n in range(1, rules.TOP_LEVEL + 1)
    )
    yield from (heading(msg("Access Level")), Dice(tuple(levels), 6, role="keys", rows=1))
    playing = dict(position.computers).get(seat)
    seats = (
        _choice(say, events.Seat(name, strength), strength is playing)
        for strength, say in wording.STRENGTHS.items()
    )
    yield from (heading(msg("Who plays this seat?")), Grid(tuple(seats), 120))
    yield Field(
        f"rename {name}",
        msg("Name"),
        name,
        command=Correct(str(events.Rename(name, ""))),
        submit=msg("Rename"),
    )
    leave = msg("{name} leaves the game", name=name)
    if len(position.players) > rules.FEWEST_PLAYERS:
        yield Button(leave, Correct(str(events.Leave(name))), tone="danger")
    else:
        yield Button(leave, None, msg("Two must play. Give the seat to the computer instead."))


def pool_editor(pool: Pool, change: Callable[[Pool], Action]) -> Blocks:
    """Returns a pool over the keys that add to it. `change` gives the action for another pool."""
    dice = tuple(DrawnDie(die, action=change(rules.without(pool, die))) for die in pool)
    keys = keypad(
        range(1, 7), 6, lambda die: change(tuple(sorted((*pool, die)[: rules.FULL_POOL])))
    )
    return (
        aside(msg("The pool as it lies. Tap a blue die to add it, and a white one to remove it.")),
        Dice(dice or (DrawnDie(None),), 6, 44, "pool", rows=1, height=48),
        replace(keys, size=44, rows=1),
    )


def _pool(position: InSecurity, pool: Pool) -> Iterator[Block | None]:
    rules.check_pool(pool)
    yield from pool_editor(pool, _pool_page)
    if position.phase is Phase.HACKING:
        yield aside(msg("Leave out the dice that this Hack adds."))
    possible = pool or position.phase is not Phase.PICKING
    label = msg("Use these dice") if pool else msg("Empty the pool")
    yield Button(label, Correct(str(Repair(pool))) if possible else None, solid=bool(possible))


def _join(position: InSecurity, after: str) -> Iterator[Block]:
    seat = position.seat_of(after) + 2
    yield Text(msg("Who plays just before the newcomer?"))
    names = {name: verbatim(name) for name in position.names}
    yield choice(names, after, lambda name: ShowCorrections(f"join {name}"))
    yield Field(
        "joining",
        msg("Name"),
        command=Correct(str(events.Join(seat, ""))),
        submit=msg("Join the game"),
    )
    newcomer = rules.Player("", rules.first_secrets(len(position.players) + 1))
    yield aside(msg("They start with {standing}.", standing=wording.standing_of(newcomer)))


def page(position: InSecurity, topic: str) -> Dialog:
    """Returns one page of the corrections. Raises GameError for a topic that there is not."""
    word, _, rest = topic.partition(" ")
    match word:
        case "":
            return Dialog(CORRECT_THE_GAME, blocks(_overview(position)))
        case "player":
            return Dialog(verbatim(rest), blocks(_player(position, position.seat_of(rest))))
        case "pool":
            return Dialog(POOL, blocks(_pool(position, numbers(rest))))
        case "join":
            return Dialog(JOIN, blocks(_join(position, rest or position.names[-1])))
    raise unknown_word(topic, ("player", "pool", "join"))
