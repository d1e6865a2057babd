"""Building a System with steppers."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.advice import Chance
from companion.intrusion.advice import GLANCE
from companion.intrusion.designer import by_pool, design, likely_rolls
from companion.intrusion.system import (
    MOST_DICE,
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
from ui.app.screens.base import BarButton, Screen
from ui.app.screens.hackers import HackersScreen
from ui.app.sheets import Sheet
from ui.app.widgets import Card, NeonButton, Row, Stepper, Text, fill, grid, load_layout, the_app
from ui.view import editing
from ui.view.advice import percent, pool_line

KERNEL_RATINGS = ("cpu", "memory", "motherboard", "power_supply", "video_card")
STEPPER_WIDTH = 255
DIFFICULTIES = {90: msg("Easy"), 65: msg("Fair"), 40: msg("Hard"), 15: msg("Brutal")}


class EditorScreen(Screen):
    """`saved_as` is the name under which the System is in the library, if it is."""

    def __init__(self, system: System, saved_as: str | None = None) -> None:
        super().__init__()
        self.system, self._saved_as = system, saved_as
        self._pool, self._wanted, self._charted = 10, 60, replace(system, kernels=())
        self.ids.name.text = system.name
        self.ids.name.bind(text=lambda _, text: self._tune(replace, name=tidy(text)))

    def on_size(self, *_: object) -> None:
        """The odds stay in view beside the ratings, where there is room."""
        if self.ids:
            card = self.ids.difficulty.__self__
            card.parent.remove_widget(card)
            (self.ids.beside if the_app().wide else self.ids.above).add_widget(card)

    def enter(self) -> None:
        cards = [fill(Card(), self._kernel(at)) for at in range(len(self.system.kernels))]
        full = (
            len(self.system.kernels) >= MOST_KERNELS or len(self.system.firewalls) >= MOST_FIREWALLS
        )
        add = NeonButton(
            say=msg("Add a Kernel"), disabled=full, action=self._rebuilder(editing.add_kernel)
        )
        fill(self.ids.kernels, [*cards, add])
        self._judge()

    def _tune(self, change: Callable[..., System], *args: Any, **ratings: Any) -> None:
        self.system = change(self.system, *args, **ratings)
        self._judge()

    def _rebuilder(self, change: Callable[..., System], *args: int) -> Callable[[], None]:
        def rebuild() -> None:
            self.system = change(self.system, *args)
            self.enter()

        return rebuild

    def _judge(self) -> None:
        valid, self.ids.problem.say = editing.verdict(self.system)
        self.ids.save.disabled = self.ids.run.disabled = not valid
        if valid and replace(self.system, name="") != self._charted:
            self._chart(replace(self.system, name=""))

    def leave(self) -> None:
        the_app().thinker.cancel()
        self._charted = replace(self.system, kernels=())

    def _chart(self, system: System) -> None:
        self._charted, self.ids.odds.opacity, pool = system, 0.4, self._pool
        pools = [
            n for n in range(pool - 4, pool + 5) if 1 <= n <= MOST_DICE and (n - pool) % 2 == 0
        ]

        def done(result: tuple[dict[int, Chance], tuple[int, int]]) -> None:
            chances, (few, many) = result
            bars = Bars(
                [(str(n), c.win, str(percent(c._replace(exact=True)))) for n, c in chances.items()],
                top=1,
            )
            rolls = few if few == many else f"{few}-{many}"
            say = msg(
                "{odds} to crack it. Likely rolls: {rolls}.",
                odds=pool_line(pool, chances[pool]),
                rolls=rolls,
            )
            fill(self.ids.odds, [bars, Text(say=say, points=16, halign="center")]).opacity = 1

        the_app().thinker.submit(
            lambda: (by_pool(system, pools, GLANCE), likely_rolls(system, pool)), done
        )

    def set_pool(self, pool: int) -> None:
        self._pool, self._charted = pool, replace(self.system, kernels=())
        self._judge()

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
                Text(say=msg("For a pool of {dice}:", dice=dice_count(self._pool))),
                grid(levels, 110),
                own,
                make,
            ]
        )

    def _design(self, wanted: int) -> None:
        before, self._wanted, self.ids.problem.say = (
            (self.system, self._saved_as),
            wanted,
            msg("Thinking..."),
        )

        def show(system: System, saved_as: str | None) -> None:
            self.system, self._saved_as, self.ids.name.text = system, saved_as, system.name
            self.enter()

        def done(made: tuple[System, Chance]) -> None:
            show(the_app().library.renamed_if_taken(made[0]), None)
            the_app().offer_undo(pool_line(self._pool, made[1]), partial(show, *before))

        the_app().thinker.submit(partial(design, self._pool, wanted / 100, random.Random()), done)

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
        the_app().library.save_system(self.system, self._saved_as)
        self._saved_as = self.system.name
        the_app().notify(msg("{name} is saved.", name=self.system.name), theme.GREEN)

    def run(self) -> None:
        the_app().push(HackersScreen(self.system))


load_layout(__file__)
