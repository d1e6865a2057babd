"""The sheets that bring a System in, or send it to paper."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.clock import Clock
from kivy.metrics import dp

from calibration.card.layout import Paper
from companion.core.messages import msg
from companion.intrusion.prepared import read_prepared
from companion.intrusion.system import MOST_DICE, System
from ui.app.blocks import Painter
from ui.app.display import words
from ui.app.sheets import Sheet
from ui.app.shell import Shell
from ui.app.widgets import Aside, Field, NeonButton, Stack, Stepper, fill, grid
from ui.view.camera.card import write_page
from ui.view.intrusion import editing, setup, understood, wording
from ui.view.intrusion.paper import system_pdf

MOST_PASTED = 40_000  # characters


def ask_design(pool: int, make: Callable[[int, int], object]) -> None:
    """Asks for a pool and a chance in percent, and gives them to `make`."""
    sheet = Sheet(say=setup.MAKE)
    dice = Stepper(say=msg("Against a pool of"), value=pool, low=1, high=MOST_DICE)
    own = Stepper(say=msg("Chance, in %"), value=60, low=5, high=95, stride=5)

    def chosen(wanted: int = 0) -> None:
        make(int(dice.value), wanted or int(own.value))

    levels = [
        sheet.button(say, partial(chosen, wanted), detail=f"{wanted}%")
        for wanted, say in editing.DIFFICULTIES.items()
    ]
    sheet.show([dice, grid(levels, 110), own, sheet.button(msg("Make it"), chosen, solid=True)])


def ask_stat_block(shell: Shell, use: Callable[[str], object]) -> None:
    """Asks for a stat block, shows what is made of it, and gives a valid one to `use`."""
    sheet, read = Sheet(say=msg("Paste a stat block")), Stack(spacing=dp(2))
    hint = "Kernel CPU: 4\nKernel Memory: 4\nFirewall #1 Encryption: 5\n..."
    field = Field(multiline=True, height=dp(230), hint=hint)

    def explain(*_: object) -> None:
        fill(read, Painter(lambda action: None).draw(understood.of_text(field.text)))

    def accept() -> None:
        read_prepared(field.text)  # a refusal leaves the sheet open
        sheet.dismiss()
        use(field.text)

    def paste() -> None:
        field.text = shell.files.paste()[:MOST_PASTED]

    sheet.explain = Clock.create_trigger(explain, 0.2)
    field.bind(text=lambda *_: sheet.explain())
    buttons = [
        NeonButton(say=msg("From the clipboard"), action=paste),
        NeonButton(say=msg("Use it"), solid=True, action=accept),
    ]
    sheet.show([field, grid(buttons), read])


def ask_paper(shell: Shell, system: System) -> None:
    """Offers to save the System's page for either size of paper."""
    sheet, title = Sheet(say=setup.PRINT), wording.title(system)

    def write(paper: Paper, path: Path) -> None:
        write_page(path, system_pdf(system, paper, shell.controller.settings.now.language))

    papers = (
        sheet.button(
            msg("Save for {paper}", paper=paper.name.title()),
            partial(shell.files.save_as, title, f"{words(title)}.pdf", partial(write, paper)),
        )
        for paper in Paper
    )
    about = msg("One page for the Hacker to play on. It has neither your notes nor the reward.")
    sheet.show([Aside(say=about), grid(papers)])
