"""Puts together one screen's view of an open game."""

from dataclasses import replace
from functools import partial

from companion.messages import Message, msg
from ui.commands import ResumeComputer, SetFollowing
from ui.control.open_game import OpenGame
from ui.settings import Preferences
from ui.view import advice, following
from ui.view.blocks import Blocks, Button, Text, aside, blocks
from ui.view.entry import entry_panel
from ui.view.game_view import GameView
from ui.view.log import log_line
from ui.view.marks import draft_picture, table_picture
from ui.view.picture import PictureView
from ui.view.presenter import Arrangement, rules_button

RECENT = 3  # events


def _advice(game: OpenGame, mode: str, asked: bool) -> Blocks:
    if mode == "off" or not game.advice.available:
        return ()
    if not asked:
        return advice.ASK
    answer = game.advice.answer
    return advice.advice_panel(game.table.position, answer) if answer else advice.THINKING


def _computer(game: OpenGame) -> Blocks | None:
    if game.computers.waiting:
        return (Button(msg("Let the computer play on"), ResumeComputer()),)
    return () if game.computers.acting else None


def _entry(game: OpenGame) -> Blocks:
    if not game.counts():
        return ()
    demo = bool(game.demo and game.demo.throws_on_request)
    entry, sides = game.entry, game.table.start.sides
    return entry_panel(entry.draft, sides, game.counts(), entry.expected, demo)


def _picture(game: OpenGame) -> PictureView | None:
    """Returns the roll that is being checked, or else the table, or else the last roll's photo."""
    position, draft, settled = game.table.position, game.entry.draft, game.sources.latest
    if draft and draft.picture is not None:
        return draft_picture(draft, position.sides)
    if settled:
        pick = partial(game.presenter.pick, position)
        pool = game.follower.state.pool
        return (
            table_picture(settled, pool)
            if game.computers.acting
            else table_picture(settled, pool, pick)
        )
    entered = game.entry.just_entered
    return draft_picture(entered, position.sides, editable=False) if entered else None


def _camera(game: OpenGame) -> Message | None:
    camera = game.sources.shown
    if camera and camera.live and camera.card:
        return msg("{status}. The action card is in view.", status=camera.status)
    return camera.status if camera else None


def _following_switch(on: bool) -> Button:
    if on:
        return Button(
            msg("Read only the rolls"), SetFollowing(False), msg("Moves are then tapped.")
        )
    return Button(msg("Follow the table"), SetFollowing(True), msg("Moves are read from the dice."))


def game_view(
    game: OpenGame, settings: Preferences, arrangement: Arrangement, advice_asked: bool
) -> GameView:
    table, presenter, follow = game.table, game.presenter, game.follower.state
    draft = game.entry.draft
    state = replace(
        game.state,
        arrangement=arrangement,
        entry=_entry(game),
        advice=_advice(game, settings.advice, advice_asked),
        question=following.question(table.position, follow),
        computer=_computer(game),
        recent=tuple(aside(log_line(step)) for step in reversed(table.steps[-RECENT:])),
    )
    panel = blocks(
        Text(table.unsaved, "strong", "red") if table.unsaved else None,
        () if draft and follow.to_check else following.warning(follow),
        presenter.panel(state),
    )
    return GameView(
        game.stamp,
        presenter.title(table.position),
        presenter.prompt(state),
        blocks(presenter.board(state)),
        presenter.board_share(table.position),
        panel,
        blocks(following.inference(table.steps, follow), presenter.footer(state)),
        blocks(
            rules_button(presenter), presenter.menu(state), _following_switch(settings.follow_moves)
        ),
        bool(table.steps),
        bool(table.undone),
        _picture(game),
        _camera(game),
        bool(game.counts()),
        bool(follow.choices or follow.repair or (draft and draft.picture is not None)),
        game.announcer.latest,
    )
