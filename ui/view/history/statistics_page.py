"""The Statistics tab: tonight, wins, head to head, length, mistakes, Systems and the dice."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import mean

from companion.core.messages import Message, msg, plural, verbatim
from companion.history.group import Rivalry, Who
from companion.history.mistakes import LATEST
from companion.history.overview import Overview
from companion.history.played import Career
from ui.commands.history import ShowStatistics
from ui.view.blocks import (
    Bar,
    Block,
    Box,
    Button,
    Chart,
    Dialog,
    Grid,
    Text,
    aside,
    bars,
    blocks,
    column,
    row,
    tinted,
)
from ui.view.history import statistics as words
from ui.view.history.fairness import fairness_section
from ui.view.history.tables import name_cell, section, table
from ui.view.history.tabs import history_page
from ui.view.play.presenter import all_presenters
from ui.view.screen import READABLE, View
from ui.view.theme import PADDING, Room, Tone, player_tone

LISTED = 40  # rows of a table, at most
TWO_COLUMNS = 900  # the least width that has room for them


def _tone(found: Overview, who: words.Named) -> Tone:
    """Returns the one colour that a player has in every table and chart."""
    keys = [one.key for one in found.everyone]
    return player_tone(keys.index(Who(who.name, who.computer).key))


def _name(found: Overview, who: words.Named) -> Message:
    return tinted(words.name_of(who), _tone(found, who))


def _filters(asked: ShowStatistics, found: Overview) -> Box:
    """Returns a button for each filter, which says what it is set to and opens the choices."""
    asked = replace(asked, patient=False)

    def chooser(title: Message, icon: str, choices: Mapping[ShowStatistics, Message]) -> Button:
        buttons = (Button(say, one, selected=one == asked) for one, say in choices.items())
        now = choices.get(asked) or words.name_of(Who(asked.player, asked.computer))
        return Button(now, Dialog(title, (Grid(tuple(buttons)),), lasting=True), icon=icon, grow=1)

    players = {replace(asked, player="", computer=False): msg("Everyone")} | {
        replace(asked, player=who.name, computer=who.computer): words.name_of(who)
        for who in found.everyone[:LISTED]
    }
    games = {replace(asked, game=""): msg("All games")} | {
        replace(asked, game=id): presenter.name
        for id, presenter in all_presenters().items()
        if id in (*found.kinds, asked.game)
    }
    return row(chooser(msg("Player"), "user", players), chooser(msg("Game"), "funnel", games))


def _endings(systems: Mapping[str, Counter[str]]) -> Box:
    rows = (
        (words.system_name(name), *(ends[one] for one in words.ENDINGS))
        for name, ends in [*systems.items()][:LISTED]
    )
    return table((msg("System"), *words.ENDINGS.values()), rows, 74)


def _tonight(found: Overview) -> Iterator[Box]:
    def bar(career: Career) -> Bar:
        figure = verbatim(f"{career.wins:.3g} / {career.games}")
        return Bar(words.name_of(career), career.wins, figure, _tone(found, career))

    if count := found.games_tonight:
        careers = sorted(found.tonight.players.values(), key=lambda career: -career.wins)
        yield section(
            plural("Tonight: {n} game", "Tonight: {n} games", count),
            (aside(msg("Wins")), bars([*map(bar, careers[:LISTED])])) if careers else None,
            _endings(found.tonight.systems) if found.tonight.systems else None,
        )


def _wins(found: Overview) -> Iterator[Box]:
    def cells(career: Career) -> tuple[Block, int, str, str]:
        likes = (
            Text(msg("Favourite: {action}", action=action), "small", "dim")
            for action, _ in words.favourites(career)[:1]
        )
        name = column(name_cell(_name(found, career)), likes, gap=0)
        return name, career.games, f"{round(career.wins, 1):g}", f"{career.wins / career.games:.0%}"

    who = found.player
    careers = [c for key, c in found.totals.players.items() if not who or key == who.key]
    if careers := sorted(careers, key=lambda career: -career.games)[:LISTED]:
        rows = map(cells, sorted(careers, key=lambda career: -career.wins))
        headings = msg("Player"), msg("Games"), msg("Wins"), msg("Win rate")
        yield section(msg("Wins"), table(headings, rows, 50))
    if who and careers and (chosen := words.favourites(careers[0])):
        tone = _tone(found, who)
        yield section(msg("Actions"), bars([Bar(say, n, verbatim(n), tone) for say, n in chosen]))


def _head_to_head(found: Overview) -> Iterator[Box]:
    def cells(pair: Rivalry) -> tuple[Block, str, int]:
        names = msg("{one} – {other}", one=_name(found, pair.one), other=_name(found, pair.other))
        wins = f"{round(pair.wins, 1):g} – {round(pair.losses, 1):g}"
        return Text(names, lines=2, may_cut=True), wins, pair.games

    if rows := [*map(cells, found.rivalries[: LISTED if found.player else 10])]:
        headings = msg("Players"), msg("Wins"), msg("Games")
        yield section(msg("Head to head"), table(headings, rows, 64))


def _lengths(found: Overview) -> Iterator[Box]:
    rows = [
        (
            Text(all_presenters()[kind].name),
            plural("{n} roll", "{n} rolls", length.usual)
            if length.in_rolls
            else plural("{n} turn", "{n} turns", length.usual),
            f"{length.shortest} – {length.longest}",
            length.minutes or "–",
        )
        for kind, length in found.lengths.items()
    ]
    if rows:
        headings = msg("Game"), msg("Usually"), msg("Range"), msg("Minutes")
        yield section(msg("Game length"), table(headings, rows, 68))


def _chart(found: Overview, lines: Mapping[Who, Sequence[float]], unit: str = "") -> Chart:
    top = 2 * max(1, math.ceil(max(map(max, lines.values())) / 2))
    names, tones = tuple(map(words.name_of, lines)), tuple(_tone(found, who) for who in lines)
    return Chart(names, tuple(map(tuple, lines.values())), top, unit, tones)


def _mistakes(found: Overview, asked: ShowStatistics) -> Iterator[Block]:
    meaning = msg(
        "The chance of winning given away in an average turn, in the last {n} games. Lower is better.",
        n=LATEST,
    )
    for kind, series in found.mistakes.series.items():
        points = {who: [100 * cost for cost in costs] for who, costs in series.items()}
        lines = {who: line for who, line in points.items() if len(line) > 1}
        means = [
            Bar(words.name_of(who), mean(line), verbatim(f"{mean(line):.1f}%"), _tone(found, who))
            for who, line in points.items()
        ]
        title = msg("Mistakes: {game}", game=all_presenters()[kind].name)
        yield section(
            title, aside(meaning), _chart(found, lines, "%") if lines else None, bars(means)
        )
    if waiting := found.mistakes.waiting:
        left = plural("{n} game is not counted yet.", "{n} games are not counted yet.", waiting)
        yield Button(msg("Review more games"), replace(asked, patient=True), left)


def _sections(found: Overview, asked: ShowStatistics) -> tuple[Sequence[Block], Sequence[Block]]:
    """Returns the tables and the charts, which stand side by side where there is room."""
    systems, scores = found.totals.systems, found.latest_scores
    latest = msg("Scores in each player's latest game")
    tables = blocks(
        None if found.lengths else section(msg("No finished games yet.")),
        _tonight(found),
        _wins(found),
        _head_to_head(found),
        section(msg("Systems"), _endings(systems)) if systems else None,
        _lengths(found),
    )
    charts = blocks(
        _mistakes(found, asked),
        section(latest, _chart(found, scores)) if scores else None,
        fairness_section(found.totals.dice.values()),
    )
    return tables, charts


def statistics(room: Room, asked: ShowStatistics, found: Overview | None, counting: bool) -> View:
    """Returns the tab. While newer figures are being counted, it shows those that were `found`."""
    if found is None:
        return history_page(ShowStatistics, room, [aside(msg("Counting…"))] * counting)
    halves, beside = _sections(found, asked), room.width >= TWO_COLUMNS
    columns = (column(half, gap=PADDING, grow=beside) for half in halves)
    damaged = plural(
        "{n} damaged game is left out.", "{n} damaged games are left out.", found.damaged
    )
    parts = (
        _filters(asked, found),
        Text(damaged, tone="warning") if found.damaged else None,
        (row if beside else column)(columns, gap=PADDING),
    )
    tools = [aside(msg("Counting…"))] * counting
    return history_page(ShowStatistics, room, parts, (), tools, 1100 if beside else READABLE)
