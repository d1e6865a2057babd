"""The Statistics page: tonight, wins, head-to-head, length, mistakes, Systems and the dice."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import mean

from companion.core.messages import Message, msg, plural, verbatim
from companion.history import group
from companion.history.group import Who
from companion.history.mistakes import LATEST, Mistakes
from companion.history.played import Career, Played, Statistics
from ui.commands.history import ShowStatistics
from ui.view.blocks import (
    Bar,
    Block,
    Blocks,
    Button,
    Chart,
    Dialog,
    Grid,
    Text,
    aside,
    bars,
    blocks,
    heading,
)
from ui.view.history import statistics as words
from ui.view.play.presenter import Drawn, all_presenters

CHARTED, LISTED = 6, 40
Section = Iterator[Block]


def filters(asked: ShowStatistics, everyone: Sequence[Who], kinds: Sequence[str]) -> Grid:
    """Returns a button for each filter, which says what it is set to and opens the choices."""
    asked = replace(asked, patient=False)

    def chooser(title: Message, now: Message, choices: Mapping[ShowStatistics, Message]) -> Button:
        buttons = (Button(say, choice, solid=choice == asked) for choice, say in choices.items())
        return Button(now, Dialog(title, (Grid(tuple(buttons)),), lasting=True), title, "pink")

    players = {replace(asked, player="", computer=False): msg("Everyone")} | {
        replace(asked, player=who.name, computer=who.computer): words.name_of(who)
        for who in everyone[:LISTED]
    }
    games = {replace(asked, game=""): msg("All games")} | {
        replace(asked, game=id): presenter.name
        for id, presenter in all_presenters().items()
        if id in (*kinds, asked.game)
    }
    player = players.get(asked) or words.name_of(Who(asked.player, asked.computer))
    return Grid(
        (chooser(msg("Player"), player, players), chooser(msg("Game"), games[asked], games)), 130
    )


def _wins(careers: Sequence[Career]) -> Bars:
    return bars(
        tuple(
            Bar(words.name_of(c), c.wins, msg("{wins} of {n}", wins=f"{c.wins:g}", n=c.games))
            for c in careers
        )
    )


def _counts(counts: Sequence[tuple[Message, int]]) -> Bars:
    return bars(tuple(Bar(say, n, verbatim(n)) for say, n in counts))


def tonight(games: Sequence[Played]) -> Section:
    if finished := [game for game in games if game.results]:
        found = Statistics(finished)
        yield heading(plural("Tonight: {n} game", "Tonight: {n} games", len(finished)))
        if found.players:
            yield _wins(sorted(found.players.values(), key=lambda c: -c.wins)[:LISTED])
        yield from (Text(words.system_line(*row)) for row in [*found.systems.items()][:LISTED])


def wins(found: Statistics, who: Who | None) -> Section:
    careers = [c for key, c in found.players.items() if not who or key == who.key]
    if careers := sorted(careers, key=lambda career: -career.games)[:LISTED]:
        yield heading(msg("Wins"))
        yield _wins(sorted(careers, key=lambda career: -career.wins))
        if who:
            yield _counts(words.favourites(careers[0]))
        else:
            yield from (aside(words.career_line(career)) for career in careers)


def head_to_head(games: Sequence[Played], who: Who | None) -> Section:
    if pairs := group.head_to_head(games, who)[: LISTED if who else 10]:
        yield heading(msg("Head to head"))
        for pair in pairs:
            yield Text(
                plural(
                    "{one} won {wins} and {other} won {losses}, in {n} game together",
                    "{one} won {wins} and {other} won {losses}, in {n} games together",
                    pair.games,
                    one=words.name_of(pair.one),
                    other=words.name_of(pair.other),
                    wins=f"{pair.wins:g}",
                    losses=f"{pair.losses:g}",
                )
            )


def lengths(games: Sequence[Played]) -> Section:
    if found := group.lengths(games):
        yield heading(msg("Game length"))
    for kind, length in found.items():
        rolls = plural("{n} roll", "{n} rolls", length.usual)
        usual = rolls if length.in_rolls else plural("{n} turn", "{n} turns", length.usual)
        if length.minutes:
            usual = plural(
                "{steps} in {n} minute", "{steps} in {n} minutes", length.minutes, steps=usual
            )
        yield Text(
            msg(
                "{game}: usually {length}. The shortest had {least}, and the longest {most}.",
                game=all_presenters()[kind].name,
                length=usual,
                least=length.shortest,
                most=length.longest,
            )
        )


def mistakes(found: Mistakes, asked: ShowStatistics) -> Section:
    for kind, series in found.series.items():
        yield heading(msg("Mistakes over time: {game}", game=all_presenters()[kind].name))
        yield aside(
            msg(
                "The chance of winning that each player's choices gave away in an average turn, in "
                "each of their last {n} games. The latest is on the right, and lower is better.",
                n=LATEST,
            )
        )
        points = {who: tuple(100 * cost for cost in costs) for who, costs in series.items()}
        if lines := {who: line for who, line in points.items() if len(line) > 1}:
            top = 2 * max(1, math.ceil(max(map(max, lines.values())) / 2))
            yield Chart(tuple(map(words.name_of, lines)), tuple(lines.values()), top, "%")
        yield bars(
            tuple(
                Bar(words.name_of(who), mean(line), msg("{n}% a turn", n=f"{mean(line):.1f}"))
                for who, line in points.items()
            )
        )
    if found.waiting:
        left = plural(
            "{n} game is not counted yet.", "{n} games are not counted yet.", found.waiting
        )
        yield Button(msg("Review more games"), replace(asked, patient=True), left)


def latest_scores(scores: Mapping[Who, Sequence[int]]) -> Section:
    if scores:
        yield heading(msg("Secrets through each player's latest game"))
        top = 2 * math.ceil(max(1, *map(max, scores.values())) / 2)
        yield Chart(tuple(map(words.name_of, scores)), tuple(map(tuple, scores.values())), top)


def systems(found: Mapping[str, Counter[str]]) -> Section:
    if found:
        yield heading(msg("Systems"))
    for at, (name, results) in enumerate([*found.items()][:LISTED]):
        yield Text(words.system_line(name, results))
        if at < CHARTED:
            yield _counts(words.outcomes(results))


def dice(found: Statistics) -> Section:
    yield heading(msg("Are my dice fair?"))
    yield aside(msg("Every real roll in the saved games counts. Virtual ones do not."))
    for fairness in found.dice.values():
        yield Text(words.fairness_line(fairness))
        if any(counts := fairness.counts):
            faces = _counts([(verbatim(face), n) for face, n in enumerate(counts, 1)])
            yield replace(faces, level=mean(counts))


def unreadable(games: Sequence[Played]) -> Drawn:
    if count := sum(not game.dice for game in games):
        say = plural("{n} damaged game is left out.", "{n} damaged games are left out.", count)
        yield Text(say, tone="warning")


def nothing(games: Sequence[Played]) -> Blocks:
    return blocks(None if any(g.results for g in games) else aside(msg("No finished games yet.")))
