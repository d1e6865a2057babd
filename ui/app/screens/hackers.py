"""Choosing who makes a run, and keeping the saved Hackers."""

from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.intrusion.library import Character
from companion.intrusion.rules import LAST_ROLL_FREE, Intrusion
from companion.intrusion.system import MOST_DICE, Hacker, System
from companion.messages import dice_count, msg
from companion.text import number, tidy
from ui.app import theme
from ui.app.display import words
from ui.app.screens.base import BarButton, Screen
from ui.app.sheets import Sheet
from ui.app.shell import Shell
from ui.app.widgets import (
    Aside,
    Field,
    NeonButton,
    Row,
    Stack,
    Stepper,
    Toggle,
    fill,
    grid,
    load_layout,
)
from ui.view.intrusion import wording as view

MOST_TRAITS = 12


class HackerSheet(Sheet):
    """Edits a Hacker: a name, and either one number or traits that add up."""

    def __init__(self, screen: "HackersScreen", old: Character | None) -> None:
        super().__init__(say=msg("Hacker"))
        self._screen, self._old = screen, old
        self._name = Field(text=old.name if old else "", hint=msg("Name"))
        self._traits, self._total = Stack(), Aside()
        self._rows: list[tuple[Field, Field]] = []
        for trait in old.traits if old else [("", 10)]:
            self._add(*trait)
        add = NeonButton(say=msg("Add a trait"), action=partial(self._add, "", 1))
        delete = (
            self.button(msg("Delete"), partial(screen.delete, old), tone=theme.RED) if old else None
        )
        save = NeonButton(say=msg("Save"), solid=True, action=self._save)
        self.show([self._name, self._traits, self._total, grid([add, delete, save], 100)])

    def _add(self, name: str, dice: int) -> None:
        if len(self._rows) < MOST_TRAITS:
            hint = msg("Trait") if self._rows else msg("Whole pool, or a trait")
            count = Field(
                text=str(dice),
                input_filter="int",
                input_type="number",
                size_hint_x=None,
                width=dp(70),
            )
            count.bind(text=self._count)
            self._rows.append((Field(text=name, hint=hint), count))
            self._traits.add_widget(fill(Row(), self._rows[-1]))
            self._count()

    def _count(self, *_: object) -> None:
        typed = [dice.text for _, dice in self._rows if dice.text.isdecimal()]
        total = dice_count(sum(int(text[:9]) for text in typed))
        self._total.say = msg("Pool: {dice}. Empty a number to drop its trait.", dice=total)

    def _save(self) -> None:
        traits = tuple(
            (tidy(name.text), number(dice.text)) for name, dice in self._rows if dice.text
        )
        self._screen.save(
            Character(tidy(self._name.text), traits), self._old.name if self._old else None
        )
        self.dismiss()


class HackersScreen(Screen):
    def __init__(self, shell: Shell, system: System) -> None:
        super().__init__(shell)
        self.system, self.chosen, self._guest_pool = system, set[str](), 10
        self.ids.bar.say = view.title(system)
        self.ids.option.say = view.HOUSE_RULES[LAST_ROLL_FREE]

    def enter(self) -> None:
        fill(self.ids.hackers, map(self._row, self.shell.controller.library.characters()))
        self._show_pool()

    def _row(self, character: Character) -> Widget:
        traits = tuple(f"{name} {dice}" for name, dice in character.traits if name)
        pool = dice_count(character.hacker.pool)
        detail = msg("{name} ({dice})", name=pool, dice=traits) if traits else pool
        toggle = Toggle(
            say=character.name,
            detail=detail,
            on=character.name in self.chosen,
            action=partial(self._toggle, character.name),
        )
        return fill(
            Row(),
            [toggle, BarButton(say=msg("Edit"), action=partial(HackerSheet, self, character))],
        )

    def _toggle(self, name: str) -> None:
        self.chosen ^= {name}
        self._show_pool()

    def _hackers(self) -> list[Hacker]:
        saved = [
            c.hacker for c in self.shell.controller.library.characters() if c.name in self.chosen
        ]
        return saved or [Hacker(words(msg("Hacker")), self._guest_pool)]

    def _show_pool(self) -> None:
        guest = Stepper(
            say=msg("Or just a pool of"),
            value=self._guest_pool,
            low=1,
            high=MOST_DICE,
            action=self._set_guest,
        )
        fill(self.ids.guest, [] if self.chosen else [guest])
        self._set_guest(self._guest_pool)

    def _set_guest(self, pool: int) -> None:
        self._guest_pool = pool
        self.ids.start.detail = dice_count(sum(hacker.pool for hacker in self._hackers()))

    def new(self) -> None:
        HackerSheet(self, None)

    def save(self, character: Character, replacing: str | None = None) -> None:
        self.shell.controller.library.save_character(character, replacing)
        self.chosen = self.chosen - {replacing} | {character.name}
        self.enter()

    def delete(self, character: Character) -> None:
        self.shell.controller.library.delete_character(character.name)
        self.chosen.discard(character.name)
        self.enter()
        self.shell.notices.offer_undo(
            msg("{name} is deleted.", name=character.name), partial(self.save, character)
        )

    def start(self) -> None:
        options = frozenset([LAST_ROLL_FREE] if self.ids.option.on else [])
        self.shell.play(
            self.shell.controller.begin(Intrusion.start(self.system, self._hackers(), options))
        )


load_layout(__file__)
