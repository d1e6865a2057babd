"""The pages of "Correct the game" for In Security.

A page's topic is a word and some numbers, such as `player 2`, or `pool 2 5` for a pool being put together.
"""

from collections.abc import Iterator

from companion.core.errors import require_range
from companion.core.game import Event
from companion.core.messages import Message, msg, spaced, verbatim
from companion.core.text import numbers, split_event, unknown_word
from companion.in_security import corrections as events
from companion.in_security import rules
from companion.in_security.moves import Repair
from companion.in_security.rules import InSecurity, Phase, Pool
from ui.commands.play import Correct, ShowCorrections
from ui.view.blocks import (
    Block,
    Button,
    Dialog,
    Dice,
    Die,
    Field,
    Grid,
    Text,
    aside,
    blocks,
    heading,
    keypad,
)
from ui.view.in_security import wording
from ui.view.play.presenter import CORRECT_THE_GAME

POOL, JOIN = msg("Set the pool"), msg("Someone joins")


def player_page(seat: int) -> ShowCorrections:
    return ShowCorrections(f"player {seat + 1}")


def _pool_page(pool: Pool) -> ShowCorrections:
    return ShowCorrections(f"pool {spaced(sorted(pool))}")


def _choice(label: Message, event: Event, chosen: bool) -> Button:
    return Button(label, Correct(str(event)), solid=chosen)


def _overview(position: InSecurity) -> Iterator[Block]:
    yield aside(msg("The table is right. Each correction is logged, and can be undone."))
    players = (
        Button(verbatim(player.name), player_page(seat), wording.standing_of(player), "pink")
        for seat, player in enumerate(position.players)
    )
    yield Grid(tuple(players), 170, 3)
    full = len(position.players) == rules.MOST_PLAYERS
    join = ShowCorrections(f"join {len(position.players) + 1}")
    yield Grid(
        (
            Button(POOL, _pool_page(position.pool), wording.pool_line(position)),
            Button(JOIN, None, msg("Six play at most.")) if full else Button(JOIN, join),
        )
    )
    yield heading(msg("Whose turn is it?"))
    turns = (  # to set the turn that is under way would begin it again, and waste a paid Hack
        Button(verbatim(name), ShowCorrections(), solid=True)
        if seat == position.turn
        else _choice(verbatim(name), events.SetTurn(name), False)
        for seat, name in enumerate(position.names)
    )
    yield Grid(tuple(turns), 105)
    effects = (
        _choice(say, events.SetEffect(effect), effect is position.effect)
        for effect, say in [(None, wording.NO_EFFECT), *wording.EFFECTS.items()]
    )
    yield from (heading(msg("In force this turn")), Grid(tuple(effects), 170))


def _player(position: InSecurity, seat: int) -> Iterator[Block]:
    name, secrets, access = position.players[seat]
    counts = (
        _choice(verbatim(count), events.SetSecrets(name, count), count == secrets)
        for count in range(position.goal + 1)
    )
    yield from (heading(msg("Secrets")), Grid(tuple(counts), 52, 10))
    levels = (
        Die(
            n,
            "warning" if n == access else "action",
            action=Correct(str(events.SetAccess(name, n))),
        )
        for n in range(1, rules.TOP_LEVEL + 1)
    )
    yield from (heading(msg("Access Level")), Dice(tuple(levels), 6, role="keys"))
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


def _pool(position: InSecurity, pool: Pool) -> Iterator[Block | None]:
    rules.check_pool(pool)
    yield aside(msg("The pool as it lies. Tap a blue die to add it, and a white one to remove it."))
    if position.phase is Phase.HACKING:
        yield aside(msg("Leave out the dice that this Hack adds."))
    yield keypad(range(1, 7), 6, lambda die: _pool_page((*pool, die)[: rules.FULL_POOL]))
    dice = tuple(Die(die, action=_pool_page(rules.without(pool, die))) for die in pool)
    yield Dice(dice or (Die(0),), 6, role="pool")
    possible = pool or position.phase is not Phase.PICKING
    label = msg("Use these dice") if pool else msg("Empty the pool")
    yield Button(label, Correct(str(Repair(pool))) if possible else None, solid=bool(possible))


def _join(position: InSecurity, seat: int) -> Iterator[Block]:
    yield Text(msg("Who plays just before the newcomer?"))
    places = (
        Button(verbatim(name), ShowCorrections(f"join {at}"), solid=at == seat)
        for at, name in enumerate(position.names, 2)
    )
    yield Grid(tuple(places), 105)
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
    word, rest = split_event(topic)
    match word, numbers(rest):
        case "", ():
            return Dialog(CORRECT_THE_GAME, blocks(_overview(position)))
        case "player", (seat,):
            require_range(msg("A seat's number"), seat, 1, len(position.players))
            return Dialog(verbatim(position.names[seat - 1]), blocks(_player(position, seat - 1)))
        case "pool", pool:
            return Dialog(POOL, blocks(_pool(position, pool)))
        case "join", (seat,):
            return Dialog(JOIN, blocks(_join(position, seat)))
    raise unknown_word(topic, ("player 1", "pool", "join 1"))
