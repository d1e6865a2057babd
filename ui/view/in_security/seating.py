"""The set-up of In Security: who plays, and under which rules. `setup` names its answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from companion.core.messages import Message, msg, spaced, verbatim
from companion.core.text import listed, tidy
from companion.in_security import rules
from companion.in_security.rules import InSecurity, Strength
from ui.commands import Answer
from ui.commands.in_security import AddSeat, MoveSeatUp, PickPlayer, RemoveSeat, StartAsSeated
from ui.commands.settings import ShowActionCard
from ui.commands.starting import ShowRulesOf
from ui.view.blocks import (
    Block,
    Box,
    Button,
    Dialog,
    Dice,
    Field,
    Grid,
    Text,
    choice,
    column,
    flow,
    heading,
    panel,
    row,
    stepper,
    switch,
)
from ui.view.in_security.correcting import pool_editor
from ui.view.in_security.setup import UNDER_WAY, stand_in
from ui.view.in_security.wording import EFFECTS, HOUSE_RULES, STRENGTHS
from ui.view.play.presenter import all_presenters
from ui.view.screen import View, page
from ui.view.theme import TARGET, Room, player_tone

Answers = Mapping[str, str]
SEAT_ANSWERS = ("name", "computer", "secrets", "access")
GOALS = range(rules.LOWEST_GOAL, rules.HIGHEST_GOAL + 1)
LEVELS = range(1, rules.TOP_LEVEL + 1)
_WHO = {  # the short name, and how it plays
    None: (msg("Person"), None),
    Strength.EASY: (msg("Easy"), msg("Grabs the most Secrets now")),
    Strength.STEADY: (msg("Steady"), msg("Builds up its Access Level first")),
    Strength.HARD: (msg("Hard"), msg("Plays the best move it can find")),
}


def settled(answers: Answers) -> dict[str, str]:
    """Returns every answer, with the usual one in place of any that is missing or out of range."""

    def among(name: str, allowed: Sequence[object], usual: object = "") -> str:
        return answers[name] if answers.get(name, "") in map(str, allowed) else str(usual)

    seats = among("seats", range(rules.FEWEST_PLAYERS, rules.MOST_PLAYERS + 1), 3)
    goal, under_way = among("goal", GOALS, rules.GOAL), among(UNDER_WAY, ["yes"])
    dice = [die for die in answers.get("pool", "").split() if die in map(str, range(1, 7))]
    found = {
        "seats": seats,
        "goal": goal,
        UNDER_WAY: under_way,
        "first": among("first", range(int(seats)), 0 if under_way else ""),
        "rules": ",".join(one for one in HOUSE_RULES if one in listed(answers.get("rules", ""))),
        "pool": " ".join(dice[: rules.FULL_POOL]),
        "effect": among("effect", list(rules.Effect)),
    }
    for at in range(rules.MOST_PLAYERS):
        secrets = int(among(f"secrets.{at}", range(rules.HIGHEST_GOAL), 1))
        found[f"secrets.{at}"] = str(min(secrets, int(goal) - 1))
        found[f"name.{at}"] = answers.get(f"name.{at}", "")
        found[f"computer.{at}"] = among(f"computer.{at}", list(Strength))
        found[f"access.{at}"] = among(f"access.{at}", LEVELS, 1)
    return found


def _count(answers: Answers, name: str, label: Message, allowed: range) -> Box:
    return stepper(label, int(answers[name]), allowed, lambda to: Answer(name, str(to)))


def _who_plays(answers: Answers, at: int) -> Button:
    name = f"computer.{at}"
    now = Strength(answers[name]) if answers[name] else None
    ways = tuple(
        Button(say, Answer(name, str(one or "")), _WHO[one][1], selected=one is now)
        for one, say in STRENGTHS.items()
    )
    asked = Dialog(msg("Who plays this seat?"), ways)
    return Button(_WHO[now][0], asked, icon="robot" if now else "user", width=112, height=TARGET)


def _seat(answers: Answers, at: int) -> Box:
    name, few = stand_in(at), int(answers["seats"]) == rules.FEWEST_PLAYERS
    up, remove = msg("Move {name} up", name=name), msg("Remove {name}", name=name)
    line = row(
        Box(fill=player_tone(at), width=6, height=TARGET, radius=3),
        Field(f"name.{at}", name, hint=name, labelled=False, grow=1),
        _who_plays(answers, at),
        Button(up, MoveSeatUp(at) if at else None, icon="arrow-up", quiet=True),
        Button(remove, None if few else RemoveSeat(at), icon="x", quiet=True),
        gap=3,
        align="start",
    )
    if not answers[UNDER_WAY]:
        return line
    secrets = _count(answers, f"secrets.{at}", msg("Secrets"), range(int(answers["goal"])))
    access = _count(answers, f"access.{at}", msg("Access Level"), LEVELS)
    counts = tuple(panel(one, padding=(10, 0)) for one in (secrets, access))
    return column(line, Grid(counts, 230, gap=4), gap=4)


def _names(answers: Answers) -> list[str]:
    return [tidy(answers[f"name.{at}"]) for at in range(int(answers["seats"]))]


def _players(answers: Answers, roster: Sequence[str]) -> Iterator[Block]:
    names = [name.casefold() for name in _names(answers)]
    full = len(names) == rules.MOST_PLAYERS
    yield heading(msg("Players, in the order of play"))
    if roster:
        yield flow(
            (
                Button(verbatim(one), PickPlayer(one), selected=one.casefold() in names)
                for one in roster
            ),
            gap=6,
        )
    yield from (_seat(answers, at) for at in range(len(names)))
    yield row(
        Button(msg("Add a player"), None if full else AddSeat(), grow=1, repeats=True),
        Button(msg("Add a computer"), None if full else AddSeat(True), grow=1, repeats=True),
    )


def _first(answers: Answers) -> Iterator[Block]:
    under_way = answers[UNDER_WAY]
    seats = {str(at): verbatim(n) if n else stand_in(at) for at, n in enumerate(_names(answers))}
    options = seats if under_way else {"": msg("At random")} | seats
    yield heading(msg("Whose turn is it?") if under_way else msg("Who starts?"))
    yield choice(options, answers["first"], partial(Answer, "first"), 104)


def _house_rules(answers: Answers) -> Iterator[Block]:
    chosen = set(listed(answers["rules"]))
    yield heading(msg("House rules"))
    yield panel(_count(answers, "goal", msg("Secrets to win"), GOALS), padding=(12, 4))
    for option, say in HOUSE_RULES.items():
        yield switch(say, option in chosen, Answer("rules", ",".join(sorted(chosen ^ {option}))))


def _under_way(answers: Answers) -> Iterator[Block]:
    on, detail = bool(answers[UNDER_WAY]), msg("Enter the scores and the pool as they are now.")
    yield switch(
        msg("Pick up a game under way"), on, Answer(UNDER_WAY, "" if on else "yes"), detail
    )
    if on:
        pool = tuple(map(int, answers["pool"].split()))
        yield from pool_editor(pool, lambda dice: Answer("pool", spaced(dice)))
        effects = {str(effect or ""): say for effect, say in EFFECTS.items()}
        yield choice(effects, answers["effect"], partial(Answer, "effect"), 150)


def _banner() -> Box:
    presenter = all_presenters()[InSecurity.GAME]
    idea = msg("Two to six players share six d6. Take one, and leave your rival the rest.")
    words = column(Text(presenter.blurb, "title"), Text(idea), gap=2, grow=1, justify="center")
    return panel(
        words, Dice(presenter.art, 6, 72), direction="row", padding=22, glow=presenter.tone
    )


def seating_view(answers: Answers, roster: Sequence[str], room: Room) -> View:
    """Returns the screen for answers that are `settled`."""
    about = msg("Put the die that you take on its action, and the camera does the rest.")
    card = Button(
        msg("Print the action card"), ShowActionCard(), about, align="left", icon="printer"
    )
    left = column(_players(answers, roster), _first(answers))
    right = column(_house_rules(answers), _under_way(answers), card)
    house = ShowRulesOf(InSecurity.GAME, {name: answers[name] for name in ("rules", "goal")})
    start = Button(msg("Start"), StartAsSeated(), solid=True, icon="play", height=52)
    return page(
        msg("In Security"),
        [_banner() if min(room) > 600 else None, Grid((left, right), 370, 2, 24)],
        room,
        [replace(start, width=320) if room.wide else replace(start, grow=1)],
        [Button(msg("Rules"), house, icon="book-open", quiet=True)],
        width=1100,
    )
