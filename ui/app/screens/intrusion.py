"""The Hacker's screen in Intrusion, from the first roll to the report."""

from collections.abc import Iterator
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.game import Event
from companion.intrusion.rules import Backtrace, Disconnect, Intrusion, Place, Status
from companion.intrusion.system import TOP_RATING
from companion.messages import msg
from companion.table import Table
from ui.app import files, theme
from ui.app.demo import Projector
from ui.app.dice import Die, TapDie, flow
from ui.app.screens.play import PlayScreen
from ui.app.sheets import MenuItem, Sheet
from ui.app.widgets import (
    Aside,
    Card,
    NeonButton,
    Row,
    Stepper,
    Tappable,
    Text,
    fill,
    grid,
    the_app,
)
from ui.view import intrusion as view


class WallCard(Tappable, Card):
    pass


class IntrusionScreen(PlayScreen):
    def __init__(self, table: Table, projector: Projector | None = None) -> None:
        super().__init__(table, projector)
        self.place = Place()
        self.selected: int | None = None
        self.ids.bar.say = view.title(self.position.system)

    @property
    def position(self) -> Intrusion:
        assert isinstance(self.table.position, Intrusion)
        return self.table.position

    def position_changed(self) -> None:
        """A placement that was undone comes back to be rearranged."""
        undone = self.table.undone[-1].event if self.table.undone else None
        self.place, self.selected = undone if isinstance(undone, Place) else Place(), None
        super().position_changed()

    def throws_unasked(self) -> bool:
        return bool(self.position.dice) or not self.position.last_chance

    def follow(self, move: Event) -> None:
        assert isinstance(move, Place)
        self._arrange_round(move)

    def menu_items(self) -> list[MenuItem]:
        return [(msg("How many d10s do you have?"), self._ask_owned)]

    def draw_board(self) -> None:
        widgets = []
        for kernel in view.kernels(self.position, self.place, self.selected):
            title = msg("{kernel}: {status}", kernel=kernel.title, status=kernel.status)
            widgets += [
                Text(say=title, color=theme.PINK, bold=True, points=16),
                Aside(say=kernel.devices),
            ]
            widgets += map(self._wall, kernel.walls)
        fill(self.ids.board, widgets)
        self.board_share = 0.48 if self.position.awaiting == "move" else 0.26
        self.ids.prompt.say = view.prompt(self.position, self.desk.wanted)

    def _wall(self, wall: view.WallView) -> Widget:
        tone = theme.GREEN if wall.bypassed else theme.AMBER if wall.target else theme.EDGE
        card = WallCard(
            rim=tone,
            spacing=dp(3),
            padding=(dp(10), dp(6)),
            action=partial(self._tap_wall, wall.index),
        )
        if wall.target:
            card.ground = theme.faded(tone, 0.18)
        count = f"{wall.kept + wall.added}/{wall.encryption}"
        title = Text(say=msg("{wall}  {count}", wall=wall.title, count=count), bold=True)
        status = Text(
            say=wall.status,
            halign="right",
            points=16,
            color=theme.GREEN if wall.bypassed else theme.TEXT,
        )
        tones = [theme.GREEN if wall.bypassed else theme.TEXT] * wall.kept + [
            theme.AMBER
        ] * wall.added
        side = (
            16 if wall.encryption > 24 else 40 if the_app().wide and self.height > dp(500) else 28
        )
        dice = [Die(side, sides=10, value=wall.value, tone=colour) for colour in tones]
        dice += [Die(side, sides=10) for _ in range(wall.encryption - len(dice))]
        hint = Text(say=wall.hint, points=15, color=theme.AMBER) if wall.target else None
        return fill(card, [fill(Row(), [title, status]), flow(dice, 4), hint])

    def _tap_wall(self, wall: int) -> None:
        if self.position.awaiting != "move":
            return
        if self.selected is not None:
            self._arrange_round(view.put(self.position, self.place, self.selected, wall))
        elif wall in dict(self.place.dice):
            self._arrange_round(view.take_back(self.place, wall))
        else:
            the_app().notify(msg("Tap a group of dice first, and then a Firewall."))

    def _arrange_round(self, place: Place, selected: int | None = None) -> None:
        self.place, self.selected = place, selected
        self.redraw()

    def panel(self) -> Iterator[Widget | None]:
        position = self.position
        fill(self.ids.foot, [])
        if position.awaiting == "roll":
            yield from self._rolling()
        elif position.awaiting == "move":
            yield from self._placing()
        elif position.awaiting == "backtrace":
            yield from self._backtrace()
        else:
            yield from self._report()

    def _disconnect(self) -> NeonButton | None:
        def ask() -> None:
            sheet = Sheet(say=msg("Disconnect?"))
            cost = Text(say=msg("A disconnect earns no Reputation, Currency or Advancement."))
            sheet.show(
                [
                    cost,
                    sheet.button(msg("Disconnect now"), self.mover(Disconnect()), tone=theme.RED),
                ]
            )

        return (
            NeonButton(say=msg("Disconnect"), tone=theme.RED, action=ask)
            if self.position.may_disconnect
            else None
        )

    def _rolling(self) -> Iterator[Widget | None]:
        position = self.position
        warning = view.last_chance_warning(position) if position.may_disconnect else None
        if warning:
            yield fill(
                Card(rim=theme.RED),
                [Text(say=warning, color=theme.RED, bold=True), self._disconnect()],
            )
        yield self.counsel if warning else None
        if not self.desk.owned:
            yield fill(Card(rim=theme.AMBER), self._owned_question())
        if position.dice:
            yield flow([Die(30, sides=10, value=die, tone=theme.DIM) for die in position.dice], 4)
        yield from self.entry()
        if not warning:
            yield from (self.counsel, self._disconnect())

    def _owned_question(self, sheet: Sheet | None = None) -> list[Widget]:
        stepper = Stepper(
            say=msg("How many d10s do you have?"),
            value=self.desk.owned or self.position.pool,
            low=1,
            high=100,
        )

        def keep() -> None:
            self.desk.set_owned(int(stepper.value))
            the_app().preferences.change(d10_owned=self.desk.owned)

        why = Aside(say=msg("With fewer than the pool, one roll is gathered over several throws."))
        return [
            stepper,
            why,
            NeonButton(say=msg("That many"), action=sheet.closing(keep) if sheet else keep),
        ]

    def _ask_owned(self) -> None:
        sheet = Sheet(say=msg("Your dice"))
        sheet.show(self._owned_question(sheet))

    def _placing(self) -> Iterator[Widget | None]:
        position, groups = self.position, []
        for die, count in view.groups(position, self.place):
            chosen = die == self.selected
            select = partial(self._arrange_round, self.place, None if chosen else die)
            tone = theme.AMBER if chosen else theme.TEXT
            side = 72 if the_app().wide and self.height > dp(500) else 54
            groups.append(
                TapDie(side, sides=10, value=die, tone=tone, badge=f"×{count}", action=select)
            )
        yield flow(groups, 11)
        if self.selected is not None:
            yield Aside(say=msg("Now tap a Firewall for your {die}s.", die=self.selected))
        elif self.place.dice:
            yield Aside(say=msg("Tap another group, or a Firewall to take a die back."))
        else:
            yield Aside(say=msg("Tap a group of dice first, and then a Firewall."))
        locks = position.after(self.place).status is Status.LOCKED_DOWN
        first, *rest = view.forecast(position, self.place)
        lines = [Text(say=first, points=16, bold=locks, color=theme.RED if locks else theme.TEXT)]
        yield fill(
            Card(rim=theme.RED if locks else theme.EDGE),
            lines + [Text(say=line, points=16) for line in rest],
        )
        yield self.counsel
        clear = NeonButton(
            say=msg("Take all back"), tone=theme.DIM, action=partial(self._arrange_round, Place())
        )
        yield grid([clear if self.place.dice else None, self._disconnect()])
        say = msg("Confirm") if self.place.dice else msg("Place nothing")
        confirm = NeonButton(
            say=say,
            solid=bool(self.place.dice),
            tone=theme.RED if locks else theme.GREEN,
            once=True,
            action=self.mover(self.place),
        )
        confirm.detail = msg("This means Lock Down") if locks else None
        fill(self.ids.foot, [confirm])

    def _backtrace(self) -> Iterator[Widget]:
        tier = Stepper(say=msg("Tier rolled"), value=self.position.tier_needed, high=TOP_RATING)
        yield Text(
            say=msg(
                "The run has failed. Roll Speed by your game's own rules, and enter the Tier of "
                "success."
            )
        )
        yield tier
        yield NeonButton(
            say=msg("Record it"),
            solid=True,
            once=True,
            action=lambda: self.table.play(Backtrace(int(tier.value))),
        )

    def _report(self) -> Iterator[Widget]:
        first, *rest = report = view.report(self.position)
        tone = theme.GREEN if self.position.status is Status.CRACKED else theme.RED
        yield fill(
            Card(rim=tone),
            [Text(say=first, bold=True, points=21, color=tone), *(Text(say=line) for line in rest)],
        )
        text = "\n".join(map(the_app().words, report))
        copy = NeonButton(say=msg("Copy the report"), solid=True, action=partial(files.copy, text))
        again = (
            partial(the_app().demo, Intrusion.GAME)
            if self.projector
            else partial(the_app().begin, self.table.start)
        )
        yield grid(
            [
                copy,
                NeonButton(say=msg("Run it again"), once=True, action=again),
                NeonButton(say=msg("Review"), action=self.review),
                NeonButton(say=msg("Export the record"), action=self.export),
            ]
        )
