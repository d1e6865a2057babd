"""Teach it my dice: roll a few times, and confirm or correct what is read."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.game import Source, check_names
from companion.messages import dice_count, msg
from companion.text import tidy
from ui.app import files, theme
from ui.app.entry import checking
from ui.app.screens.base import Screen
from ui.app.sheets import Sheet
from ui.app.widgets import Aside, Field, Heading, NeonButton, Text, fill, grid, load_layout, the_app
from ui.view.draft import Draft
from vision.crops import Pixels
from vision.reading import SIDES, Reading
from vision.settle import Rest

ENOUGH = {"d6": 20, "d10": 30}  # dice: about six throws of five


class TeachScreen(Screen):
    watches = True

    def __init__(self, kind: str) -> None:
        super().__init__()
        self.kind = kind
        self.draft: Draft | None = None

    def enter(self) -> None:
        the_app().eye.watch(self.kind)
        the_app().eye.bind(on_settled=self._settled)
        self._show(None)

    def leave(self) -> None:
        the_app().eye.unbind(on_settled=self._settled)

    def _settled(self, _: object, rest: Rest) -> None:
        if any(rest.moved):
            self._read(rest.thrown, rest.frame)

    def _read(self, reading: Reading, picture: Pixels) -> None:
        if the_app().learning.profile:
            self._show(Draft.of(reading, picture, Source.CAMERA))

    def dropped(self, path: Path) -> None:
        the_app().eye.read_photo(path, self.kind, self._read)

    def _show(self, draft: Draft | None) -> None:
        self.draft = draft
        self.ids.view.hold(draft)
        the_app().attempt(
            lambda: fill(self.ids.panel, self._throw(draft) if draft else self._between())
        )

    def _throw(self, draft: Draft) -> Iterator[Widget]:
        yield Text(say=msg("Tap any die that is wrong, then confirm."), bold=True)
        yield from checking(
            draft, SIDES[self.kind], 0, lambda at, value: self._show(draft.setting(at, value))
        )
        confirm = NeonButton(
            say=msg("These are right"),
            solid=True,
            tone=theme.GREEN,
            once=True,
            action=partial(self._confirm, draft),
        )
        yield grid(
            [
                confirm if draft.values else None,
                NeonButton(say=msg("Skip"), tone=theme.DIM, action=partial(self._show, None)),
            ]
        )

    def _confirm(self, draft: Draft) -> None:
        the_app().learning.learn(draft, self.kind, whole=True)
        self._show(None)

    def _between(self) -> Iterator[Widget]:
        learning = the_app().learning
        yield Heading(say=msg("Whose dice?"))
        names = {"": msg("No profile"), **{name: name for name in learning.profiles.names()}}
        choices = [
            NeonButton(say=say, solid=name == learning.profile, action=partial(self._use, name))
            for name, say in names.items()
        ]
        yield grid(
            [*choices, NeonButton(say=msg("New profile"), tone=theme.PINK, action=self._ask_name)],
            140,
        )
        if not learning.profile:
            yield Aside(
                say=msg(
                    "A profile remembers how your dice look. Corrections during play teach it too."
                )
            )
            return
        kinds = [
            NeonButton(say=kind, solid=kind == self.kind, action=partial(self._set_kind, kind))
            for kind in SIDES
        ]
        yield grid(kinds, 80)
        count = learning.count()
        yield Text(say=msg("Roll a handful of your dice."), bold=True, points=21, color=theme.CYAN)
        yield Text(
            say=msg(
                "Taught so far: {dice}. About {enough} will do.",
                dice=dice_count(count),
                enough=ENOUGH[self.kind],
            )
        )
        buttons = [
            NeonButton(
                say=msg("Read a photo"),
                action=lambda: files.FilePicker(msg("Read a photo"), self.dropped),
            ),
            NeonButton(
                say=msg("Reset"), tone=theme.RED, action=partial(self._forget, learning.profile)
            ),
            NeonButton(say=msg("Delete"), tone=theme.RED, action=partial(self._forget, "")),
        ]
        yield grid(buttons, 105)

    def _set_kind(self, kind: str) -> None:
        self.kind = kind
        the_app().eye.watch(kind)
        self._show(None)

    def _use(self, name: str) -> None:
        the_app().learning.use(name)
        self._show(None)

    def _forget(self, then: str) -> None:
        """Deletes the profile in use, and goes on with `then`: the same name afresh, or none."""
        profiles, name = the_app().learning.profiles, the_app().learning.profile
        examples = profiles.open(name)
        profiles.delete(name)
        self._use(then)

        def restore() -> None:
            profiles.save(name, examples)
            self._use(name)

        the_app().offer_undo(msg("What {name} was taught is forgotten.", name=name), restore)

    def _ask_name(self) -> None:
        sheet, field = Sheet(say=msg("New profile")), Field(hint=msg("Name"))

        def create() -> None:
            check_names([tidy(field.text)])
            self._use(tidy(field.text))
            sheet.dismiss()

        sheet.show([field, NeonButton(say=msg("Save"), solid=True, action=create)])


load_layout(__file__)
