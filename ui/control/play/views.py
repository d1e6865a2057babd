"""Puts together one screen's view of an open game."""

from dataclasses import replace
from functools import partial

from companion.core.messages import Message, msg
from ui.commands import (
    Command,
    HandOver,
    Redo,
    Rematch,
    ResumeComputer,
    SetFollowing,
    ShareGame,
    ShowCode,
    ShowCorrections,
    ShowStatistics,
    Undo,
)
from ui.control.access.roles import HOST, Role
from ui.control.play.open_game import OpenGame
from ui.stored.settings import Preferences
from ui.view.blocks import Action, Blocks, Button, Grid, Open, Text, aside, blocks, restricted
from ui.view.camera.picture import PictureView
from ui.view.history import bg_stats, review, saved_games, storage
from ui.view.intrusion import runs
from ui.view.play import advice, following, lending
from ui.view.play.entry import TAP_TO_CORRECT, entry_panel, read_roll
from ui.view.play.game_view import GameView
from ui.view.play.guide import lesson_panel
from ui.view.play.log import log_line
from ui.view.play.marks import draft_picture, moment_picture, table_picture
from ui.view.play.presenter import CORRECT_THE_GAME, RULES_BUTTON, Arrangement

RECENT = 8  # events; they come last, and fill what room a large screen has left


def _advice(game: OpenGame, asked: bool | None) -> Blocks:
    if not asked:
        return () if asked is None else advice.ASK
    answer = game.advice.answer
    if not answer:
        return advice.THINKING
    caveat = game.presenter.advice_caveat(game.table.position) if answer.moves else None
    panel = advice.advice_panel(game.table.position, answer)
    return blocks(panel, aside(caveat) if caveat else None)


def _waiting(game: OpenGame, acting: bool) -> Blocks | None:
    if game.computers.waiting:
        return (Button(msg("Let the computer play on"), ResumeComputer()),)
    return None if acting else ()


def _entry(game: OpenGame) -> Blocks:
    if not game.counts():
        return ()
    demo = bool(game.demo and game.demo.throws_on_request)
    entry, sides = game.entry, game.table.start.sides
    return entry_panel(entry.draft, sides, game.counts(), entry.expected, demo)


def _moment(game: OpenGame) -> PictureView | None:
    """Returns the picture of what is being asked about, if the table has gone on from it."""
    follow, draft = game.follower.state, game.entry.draft
    if not follow.blocked or not follow.moment or (draft and draft.picture is not None):
        return None
    report = game.sources.album.find(follow.moment.dice, follow.moment.time)
    past = report and report is not game.sources.latest
    return moment_picture(report, follow.moment.dice) if report and past else None


def _picture(game: OpenGame, acting: bool) -> PictureView | None:
    """Returns the roll being checked, the moment in question, the table, or the last roll's photo."""
    position, draft, settled = game.table.position, game.entry.draft, game.sources.latest
    if draft and draft.picture is not None:
        return draft_picture(draft, position.sides, acting)
    if moment := _moment(game):
        return moment
    if settled:
        pick = partial(game.presenter.pick, position) if acting else None
        return table_picture(settled, game.follower.state.pool, pick, game.wrong_kind)
    read = game.entry.just_read
    return draft_picture(read, position.sides, acting, entered=True) if read else None


def _caption(game: OpenGame, picture: PictureView | None) -> Message | None:
    if _moment(game):
        return following.MOMENT
    camera = game.sources.shown
    tappable = picture and not picture.live and any(mark.action for mark in picture.marks)
    if tappable and (not camera or camera.live):
        return TAP_TO_CORRECT
    if camera and camera.live and camera.card:
        return msg("{status}. The action card is in view.", status=camera.status)
    return camera.status if camera else None


def _correct_button(game: OpenGame) -> Button | None:
    position = game.table.position
    offered = position.awaiting and game.presenter.corrections(position, "")
    return Button(CORRECT_THE_GAME, ShowCorrections(), tone="amber") if offered else None


def _following_switch(on: bool) -> Button:
    if on:
        return Button(
            msg("Read only the rolls"), SetFollowing(False), msg("Moves are then tapped.")
        )
    return Button(msg("Follow the table"), SetFollowing(True), msg("Moves are read from the dice."))


def _handing_out(game: OpenGame) -> Button | None:
    if game.terms:
        return Button(msg("Code"), ShowCode(game.table.id), tone="pink")
    hand_over = Button(msg("Hand this run to a phone"), HandOver(), tone="pink")
    return hand_over if game.is_gms else None


def _afterwards(game: OpenGame, role: Role) -> Grid | None:
    """Returns what any finished game offers, if it is among the saved games."""
    table = game.table
    if table.position.awaiting or not table.journal.lasting or table.unsaved:
        return None
    change = Button(saved_games.CHANGED_REMATCH, Open("rematch", game.game.id), tone="green")
    return Grid(
        blocks(
            change if role.runs_table else None,
            Button(msg("Statistics"), ShowStatistics()),
            Button(bg_stats.TITLE, ShareGame(table.id)),
        )
    )


def game_view(
    game: OpenGame,
    settings: Preferences,
    role: Role,
    arrangement: Arrangement,
    advice_asked: bool | None,
    lendable: bool,
) -> GameView:
    """Returns the view for one screen. `advice_asked` is None if it may have no advice.

    `lendable` says whether the screen is a device of its own, which could be handed to a Hacker.
    """
    table, presenter, follow = game.table, game.presenter, game.follower.state
    acting = role.may_act(table.position) and not game.computers.acting
    trying = game.trial is not None
    draft, read = game.entry.draft if acting else None, game.entry.just_read if acting else None
    state = replace(
        game.state,
        arrangement=arrangement,
        entry=_entry(game) if acting else (),
        read=read_roll(read, table.start.sides) if read else (),
        advice=_advice(game, advice_asked),
        question=following.question(table.position, follow) if acting else (),
        waiting=_waiting(game, acting),
        recent=tuple(aside(log_line(step)) for step in reversed(table.steps[-RECENT:])),
    )

    def allowed(action: Action) -> bool:
        if trying and isinstance(action, Rematch):  # it would begin a saved game
            return False
        return not isinstance(action, Command) or role.allows(action, table)

    def for_role(parts: Blocks) -> Blocks:
        return parts if role == HOST and not trying else restricted(parts, allowed)

    lend = lending.LEND if lendable and game.is_gms and table.position.awaiting else None
    panel = blocks(
        None if table.steps else lend,
        lesson_panel(game.lesson) if game.lesson else None,
        storage.not_saved(table),
        review.TRYING if trying else None,
        Text(game.undo_note, "strong", "pink") if game.undo_note else None,
        Text(game.wrong_kind_note, "strong", "amber") if game.wrong_kind_note else None,
        following.waiting(follow),
        () if draft and follow.to_check else following.warning(follow),
        presenter.panel(state),
        review.TRIAL_BUTTONS if trying else _afterwards(game, role),
    )
    past = _moment(game)  # its picture and the question need the room
    inference = () if past else following.inference(table.steps, follow)
    footer = blocks(inference, presenter.footer(state))
    switch = _following_switch(settings.follow_moves)
    menu = blocks(
        _correct_button(game),
        RULES_BUTTON,
        presenter.menu(state),
        _handing_out(game),
        lend,
        switch,
    )
    picture = _picture(game, acting)
    return GameView(
        stamp=game.stamp,
        title=presenter.title(table.position),
        prompt=runs.HELD if game.held else presenter.prompt(state),
        board=for_role(blocks(presenter.board(state))),
        board_share=presenter.board_share(table.position),
        panel=for_role(panel),
        footer=for_role(footer),
        menu=for_role(menu),
        can_undo=table.can_undo and role.allows(Undo(), table),
        can_redo=bool(table.undone) and role.allows(Redo(), table),
        picture=picture,
        camera=_caption(game, picture),
        rolling=bool(game.counts()),
        asking=acting
        and not past
        and bool(follow.choices or follow.repair or (draft and draft.picture is not None)),
        your_turn=role.has_turn(table.position) and not game.held,
        over=table.position.awaiting is None,
        kept=table.journal.lasting,
        announcement=game.announcer.latest,
    )
