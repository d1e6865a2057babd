"""Building a System with steppers."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.advice import Chance
from companion.intrusion.system import (
    MOST_FIREWALLS,
    MOST_KERNELS,
    RANGES,
    RATINGS,
    System,
)
from companion.messages import Message, dice_count, msg
from companion.text import tidy
from ui.app import theme
from ui.app.charts import Bars
from ui.app.display import display
from ui.app.screens.base import BarButton, Screen
from ui.app.screens.hackers import HackersScreen
from ui.app.sheets import Sheet
from ui.app.shell import Shell
from ui.app.widgets import Card, NeonButton, Row, Stepper, Text, fill, grid, load_layout
from ui.control.system_editor import Odds, SystemEditor
from ui.view.advice import percent, pool_line
from ui.view.intrusion import editing

KERNEL_RATINGS = ("cpu", "memory", "motherboard", "power_supply", "video_card")
STEPPER_WIDTH = 255
DIFFICULTIES = {90: msg("Easy"), 65: msg("Fair"), 40: msg("Hard"), 15: msg("Brutal")}


def _chart(odds: Odds) -> list[Widget]:
    bars = [(str(n), c.win, str(percent(c._replace(exact=True)))) for n, c in odds.chances.items()]
    few, many = odds.rolls
    say = msg(
        "{odds} to crack it. Likely rolls: {rolls}.",
        odds=pool_line(odds.pool, odds.chances[odds.pool]),
        rolls=few if few == many else f"{few}-{many}",
    )
    return [Bars(bars, top=1), Text(say=say, points=16, halign="center")]


class EditorScreen(Screen):
    def __init__(self, shell: Shell, system: System, saved_as: str | None = None) -> None:
        self.editor = SystemEditor(shell.controller, system, saved_as)
        super().__init__(shell)
        self._wanted = 60
        self._charted: Odds | None = None
        self.ids.name.text = system.name
        self.ids.name.bind(text=lambda _, text: self._tune(replace, name=tidy(text)))
        self.editor.changed.connect(self._judge)

    @property
    def system(self) -> System:
        return self.editor.system

    def close(self) -> None:
        self.editor.close()

    def on_size(self, *_: object) -> None:
        """Keeps the odds in view beside the ratings, where there is room."""
        if self.ids:
            card = self.ids.difficulty.__self__
            card.parent.remove_widget(card)
            (self.ids.beside if display.wide else self.ids.above).add_widget(card)

    def enter(self) -> None:
        cards = [fill(Card(), self._kernel(at)) for at in range(len(self.system.kernels))]
        full = (
            len(self.system.kernels) >= MOST_KERNELS or len(self.system.firewalls) >= MOST_FIREWALLS
        )
        add = NeonButton(
            say=msg("Add a Kernel"), disabled=full, action=self._rebuilder(editing.add_kernel)
        )
        fill(self.ids.kernels, [*cards, add])
        self.ids.name.text = self.system.name
        self.editor.refresh()

    def _tune(self, change: Callable[..., System], *args: Any, **ratings: Any) -> None:
        self.editor.edit(change(self.system, *args, **ratings))

    def _rebuilder(self, change: Callable[..., System], *args: int) -> Callable[[], None]:
        def rebuild() -> None:
            self._tune(change, *args)
            self.enter()

        return rebuild

    def _judge(self) -> None:
        valid, problem = editing.verdict(self.system)
        self.ids.problem.say = msg("Thinking...") if self.editor.designing else problem
        self.ids.save.disabled = self.ids.run.disabled = not valid
        odds = self.editor.odds
        self.ids.odds.opacity = 1 if odds else 0.4
        if odds and odds is not self._charted:
            self._charted = odds
            fill(self.ids.odds, _chart(odds))

    def ask_design(self) -> None:
        sheet = Sheet(say=msg("Make me a System"))
        own = Stepper(say=msg("Chance, in %"), value=self._wanted, low=5, high=95, stride=5)
        levels = [
            sheet.button(say, partial(self._design, wanted), detail=f"{wanted}%")
            for wanted, say in DIFFICULTIES.items()
        ]
        make = sheet.button(msg("Make it"), lambda: self._design(int(own.value)), solid=True)
        sheet.show(
            [
                Text(say=msg("For a pool of {dice}:", dice=dice_count(self.editor.pool))),
                grid(levels, 110),
                own,
                make,
            ]
        )

    def _design(self, wanted: int) -> None:
        before, self._wanted = (self.system, self.editor.saved_as), wanted

        def undo() -> None:
            self.editor.restore(*before)
            self.enter()

        def done(pool: int, chance: Chance) -> None:
            self.enter()
            self.shell.notices.offer_undo(pool_line(pool, chance), undo)

        self.editor.design(wanted / 100, done)

    def _stepper(self, change: Callable[..., System], at: int, part: object, name: str) -> Stepper:
        low, high = RANGES[name]
        return Stepper(
            say=RATINGS[name],
            value=getattr(part, name),
            low=low,
            high=high,
            action=lambda value: self._tune(change, at, **{name: value}),
        )

    def _titled(
        self, title: Message, tone: theme.Colour, remove: Callable[[], None] | None
    ) -> Widget:
        button = BarButton(say=msg("Remove"), action=remove) if remove else None
        return fill(Row(), [Text(say=title, bold=True, points=19, color=tone), button])

    def _kernel(self, at: int) -> Iterator[Widget]:
        system, kernel = self.system, self.system.kernels[at]
        remove = self._rebuilder(editing.remove_kernel, at) if len(system.kernels) > 1 else None
        yield self._titled(msg("Kernel {n}", n=at + 1), theme.PINK, remove)
        yield grid(
            (self._stepper(editing.change_kernel, at, kernel, name) for name in KERNEL_RATINGS),
            STEPPER_WIDTH,
        )
        for slot, pair in enumerate(kernel.storage):
            yield self._titled(
                msg("Storage"), theme.AMBER, self._rebuilder(editing.remove_storage, at, slot)
            )
            steppers = [
                Stepper(
                    say=say,
                    value=pair[side],
                    low=1,
                    high=10,
                    action=partial(self._tune, editing.change_storage, at, slot, side),
                )
                for side, say in enumerate((msg("A placed"), msg("becomes")))
            ]
            yield grid(steppers, STEPPER_WIDTH)
        for wall in system.guarding(at):
            remove = (
                self._rebuilder(editing.remove_firewall, wall)
                if len(system.firewalls) > 1
                else None
            )
            yield self._titled(msg("Firewall {n}", n=wall + 1), theme.CYAN, remove)
            ratings = ("encryption", "authentication")
            yield grid(
                (
                    self._stepper(editing.change_firewall, wall, system.firewalls[wall], name)
                    for name in ratings
                ),
                STEPPER_WIDTH,
            )
        adders = [
            NeonButton(
                say=msg("Add a Firewall"),
                disabled=len(system.firewalls) >= MOST_FIREWALLS,
                action=self._rebuilder(editing.add_firewall, at),
            ),
            NeonButton(
                say=msg("Add Storage"),
                disabled=len(kernel.storage) >= 10,
                action=self._rebuilder(editing.add_storage, at),
            ),
        ]
        yield grid(adders, 130)

    def save(self) -> None:
        self.editor.save()
        self.shell.notices.show(msg("{name} is saved.", name=self.system.name), theme.GREEN)

    def run(self) -> None:
        self.shell.push(HackersScreen(self.shell, self.system))


load_layout(__file__)
