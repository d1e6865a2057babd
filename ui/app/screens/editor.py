"""Building a System with steppers."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.intrusion.system import MOST_FIREWALLS, MOST_KERNELS, RANGES, RATINGS, System
from companion.messages import Message, msg
from companion.text import tidy
from ui.app import theme
from ui.app.screens.base import BarButton, Screen
from ui.app.screens.hackers import HackersScreen
from ui.app.widgets import Card, NeonButton, Row, Stepper, Text, fill, grid, load_layout, the_app
from ui.view import editing

KERNEL_RATINGS = ("cpu", "memory", "motherboard", "power_supply", "video_card")
STEPPER_WIDTH = 255


class EditorScreen(Screen):
    """`saved_as` is the name under which the System is in the library, if it is."""

    def __init__(self, system: System, saved_as: str | None = None) -> None:
        super().__init__()
        self.system, self._saved_as = system, saved_as
        self.ids.name.text = system.name
        self.ids.name.bind(text=lambda _, text: self._tune(replace, name=tidy(text)))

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
