"""Answers what people ask about past games and the roster."""

import time
from collections.abc import Iterable
from dataclasses import replace

from companion.core.errors import Illegal
from companion.core.games import game_named, game_of
from companion.core.messages import msg
from companion.core.seating import people
from companion.history import bg_stats, group, mistakes
from companion.history.group import Who
from companion.history.played import Career, Statistics, played
from companion.history.roster import Roster
from companion.storage.journal import Journal
from companion.storage.renames import Renames
from companion.storage.table import Table
from ui.commands.history import (
    AddPlayer,
    HistoryCommand,
    RemovePlayer,
    RenamePlayer,
    ShareGame,
    ShowPlayers,
    ShowStatistics,
    UndoRename,
)
from ui.view.blocks import Dialog, blocks
from ui.view.history import roster as roster_view
from ui.view.history import statistics_page as page
from ui.view.history.bg_stats import offer
from ui.view.history.saved_games import Seen


def answer(command: HistoryCommand, journal: Journal, seen: Seen = None) -> Dialog:
    """Carries out a command, and returns the page to show next. Raises GameError."""
    return replace(_page(command, journal, seen), lasting=True)


def _page(command: HistoryCommand, journal: Journal, seen: Seen) -> Dialog:
    match command:
        case ShowStatistics():
            return _statistics(command, journal, seen)
        case ShareGame(id):
            return _share(id, journal)
    roster = Roster(journal, played(journal))
    match command:
        case ShowPlayers(name):
            return roster_view.player(roster, name) if name else roster_view.players(roster)
        case AddPlayer(name):
            roster.add(name)
        case RemovePlayer(name):
            roster.remove(name)
        case UndoRename(key):
            roster.renames.take_back(key)
        case RenamePlayer(old, name, merge):
            roster.check_rename(old, name)
            if (other := roster.other_called(name, old)) and not merge:
                return roster_view.confirm_merge(roster[old], other)
            roster.rename(old, name)
    return roster_view.players(Roster(journal, played(journal)))


def _statistics(asked: ShowStatistics, journal: Journal, seen: Seen) -> Dialog:
    every = [game for game in played(journal) if seen is None or seen(game.listing)]
    who = Who(asked.player, asked.computer) if asked.player else None
    games = group.filtered(every, asked.game and game_named(asked.game).id, who)
    evening = {game.listing.id for game in group.tonight(every, time.time())}
    found = Statistics(games)
    shown = [who] if who else [one for one in group.regulars(games) if not one.computer]
    shown = shown[: page.CHARTED]
    careers = (found.players[one.key] for one in shown if one.key in found.players)
    parts = blocks(
        page.filters(asked, group.regulars(every), [*{game.listing.game for game in every}]),
        page.unreadable(every),
        page.nothing(games),
        page.tonight([game for game in games if game.listing.id in evening]),
        page.wins(found, who),
        page.head_to_head(games, who),
        page.lengths(games),
        page.mistakes(mistakes.over_time(journal, games, shown, asked.patient), asked),
        page.latest_scores(_latest_scores(journal, careers)),
        page.systems(found.systems),
        page.dice(found),
    )
    return Dialog(msg("Statistics"), parts)


def _latest_scores(journal: Journal, careers: Iterable[Career]) -> dict[Who, tuple[int, ...]]:
    scores = {}
    for career in careers:
        who, table = (
            Who(career.name, career.computer),
            Table.resume(journal, career.latest.listing.id),
        )
        results = game_of(table.start).results(table.steps, table.position)
        for standing, result in zip(career.latest.results, results, strict=True):
            if Who.of(standing).key == who.key and result.scores:
                scores[who] = result.scores
    return scores


def _share(id: str, journal: Journal) -> Dialog:
    table, (game,) = Table.resume(journal, id), played(journal, id=id)
    if not game.results:
        raise Illegal(msg("Only a finished game can be logged."))
    first = game_of(table.start).seat(table.start)
    starter = next(one.name for one in people(table.start, table.steps) if one.seats[0] == first)
    known = starter if any(r.name == starter for r in game.results) else None
    return offer(bg_stats.link(game, known or Renames(journal).now(starter, game.begun, id)))
