"""Building a System with steppers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.core.advice import Chance
from companion.core.messages import Message, msg
from companion.core.text import tidy
from companion.intrusion.library import Draft
from companion.intrusion.prepared import clean_notes, read_prepared
from companion.intrusion.rules import Intrusion
from companion.intrusion.system import (
    MOST_FIREWALLS,
    MOST_KERNELS,
    RANGES,
    RATINGS,
    Firewall,
    Kernel,
    System,
    tidy_lines,
)
from ui.app import theme
from ui.app.blocks import Painter
from ui.app.charts import Bars
from ui.app.display import display
from ui.app.screens import system_sheets
from ui.app.screens.base import BarButton, Screen
from ui.app.screens.hackers import HackersScreen
from ui.app.shell import Shell
from ui.app.widgets import (
    Aside,
    Card,
    Field,
    NeonButton,
    Row,
    Stack,
    Stepper,
    Text,
    fill,
    grid,
    load_layout,
)
from ui.control.setup import Setup
from ui.control.system_editor import Odds, SystemEditor, Work
from ui.view.intrusion import catalogue, editing, party, understood
from ui.view.play.advice import percent, pool_line

KERNEL_RATINGS = ("cpu", "memory", "motherboard", "power_supply", "video_card")
STEPPER_WIDTH = 255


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
    """`setup` is the form whose Hackers are to run the System."""

    def __init__(self, shell: Shell, work: Work, setup: Setup) -> None:
        pool = party.pool(setup.answers) or party.USUAL_POOL
        self.editor, self._setup = SystemEditor(shell.controller, work, pool), setup
        super().__init__(shell)
        self._charted: Odds | None = None
        ids, edit = self.ids, self.editor.edit
        ids.name.bind(text=lambda _, text: self._tune(replace, name=tidy(text)))
        ids.reward.bind(text=lambda _, text: self._tune(replace, reward=tidy_lines(text)))
        ids.notes.bind(text=lambda _, text: edit(notes=clean_notes(text)))
        ids.campaign.bind(text=lambda _, text: edit(campaign=tidy(text)))
        campaigns = (
            NeonButton(
                say=name, tone=theme.DIM, action=partial(setattr, ids.campaign, "text", name)
            )
            for name in catalogue.campaigns(shell.controller.library)
        )
        fill(ids.campaigns, campaigns)
        self.editor.changed.connect(self._judge)

    @classmethod
    def pasted(cls, shell: Shell, text: str, setup: Setup | None = None) -> "EditorScreen":
        """Returns the editor of a stat block, whose Hackers and house rules are chosen for the run."""
        prepared, start = read_prepared(text)
        setup = setup or Setup(shell.controller, Intrusion.GAME)
        setup.answer({"given": "", "system": text, "rules": ",".join(start.options)})
        screen = cls(shell, Work(Draft(prepared)), setup)
        lines = understood.of_text(text, ratings=False)
        fill(screen.ids.understood, Painter(lambda action: None).draw(lines))
        return screen

    @property
    def system(self) -> System:
        return self.editor.system

    def leave(self) -> None:
        self.shell.controller.attempt(self.editor.keep)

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
        prepared, ids = self.editor.prepared, self.ids
        ids.name.text, ids.reward.text = prepared.system.name, prepared.system.reward
        ids.notes.text, ids.campaign.text = prepared.notes, prepared.campaign
        ids.pool.value = self.editor.pool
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
        system_sheets.ask_design(self.editor.pool, self.design)

    def design(self, pool: int, wanted: int) -> None:
        def undo(before: Work) -> None:
            self.editor.restore(before)
            self.enter()

        def done(pool: int, chance: Chance, before: Work) -> None:
            fill(self.ids.understood, [])
            self.enter()
            self.shell.notices.offer_undo(pool_line(pool, chance), partial(undo, before))

        self.editor.pool = self.ids.pool.value = pool
        self.editor.design(wanted / 100, done)

    def _ratings(
        self, change: Callable[..., System], at: int, part: object, names: Iterable[str]
    ) -> Widget:
        """Returns a stepper for each rating, above what it means."""

        def rating(name: str) -> Widget:
            low, high = RANGES[name]
            stepper = Stepper(say=RATINGS[name], value=getattr(part, name), low=low, high=high)
            stepper.action = lambda value: self._tune(change, at, **{name: value})
            meaning = Aside(say=editing.MEANINGS[name], halign="right", points=14)
            cell = Stack(
                spacing=dp(2), size_hint_y=1
            )  # as tall as its row, and filled from the top
            cell.bind(minimum_height=cell.setter("size_hint_min_y"))
            return fill(cell, [stepper, meaning, Widget()])

        return grid(map(rating, names), STEPPER_WIDTH)

    def _name(self, change: Callable[..., System], at: int, part: Kernel | Firewall) -> Widget:
        field = Field(text=part.name, hint=msg("Name"))
        field.bind(text=lambda _, text: self._tune(change, at, name=tidy(text)))
        return field

    def _titled(
        self,
        title: Message,
        tone: theme.Colour,
        beside: Widget,
        remove: Callable[[], None] | None,
    ) -> Widget:
        button = BarButton(say=msg("Remove"), action=remove) if remove else None
        label = Text(say=title, bold=True, points=19, color=tone, size_hint_x=None)
        label.width = dp(104) * display.zoom
        return fill(Row(), [label, beside, button])

    def _kernel(self, at: int) -> Iterator[Widget]:
        system, kernel = self.system, self.system.kernels[at]
        remove = self._rebuilder(editing.remove_kernel, at) if len(system.kernels) > 1 else None
        name = self._name(editing.change_kernel, at, kernel)
        yield self._titled(msg("Kernel {n}", n=at + 1), theme.PINK, name, remove)
        yield self._ratings(editing.change_kernel, at, kernel, KERNEL_RATINGS)
        for slot, pair in enumerate(kernel.storage):
            meaning = Aside(say=editing.MEANINGS["storage"], points=14)
            remove = self._rebuilder(editing.remove_storage, at, slot)
            yield self._titled(msg("Storage"), theme.AMBER, meaning, remove)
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
            firewall, change = system.firewalls[wall], editing.change_firewall
            name = self._name(change, wall, firewall)
            yield self._titled(msg("Firewall {n}", n=wall + 1), theme.CYAN, name, remove)
            yield self._ratings(change, wall, firewall, ("encryption", "authentication"))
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
        self.editor.prepared.check()
        self._setup.answer(party.with_pool(self._setup.answers, self.editor.pool))
        self.shell.push(HackersScreen(self.shell, self._setup, self.editor.prepared))


load_layout(__file__)
