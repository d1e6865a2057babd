"""The command that writes the action card."""

from pathlib import Path
from typing import Annotated

import typer

from calibration.card.layout import BOXES, Paper
from companion.core.errors import GameError
from companion.core.messages import msg
from ui.cli.options import AsJson, DataDir, chosen_folder
from ui.cli.output import Output, each
from ui.stored.settings import Settings


def card(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A name that ends in .pdf or .png.")],
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The page's size.")] = Paper.A4,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Write In Security's action card, to print and lay beside the dice."""
    from ui.view.in_security.card import card_page, card_texts
    from ui.view.printing import PIXELS_PER_MM, SUFFIXES, page_bytes, write_page

    def handle(name: str) -> Output:
        suffix, language = (
            Path(name).suffix.lower(),
            Settings(chosen_folder(context, data_dir)).now.language,
        )
        if suffix not in SUFFIXES:
            raise GameError(msg("The card's file name must end in .pdf or .png."))
        page = card_page(paper, language, PIXELS_PER_MM)
        write_page(Path(name), page_bytes(page, suffix, card_texts(language).title))
        boxes = [
            {"move": box.move, **({"seat": box.seat} if box.seat else {}), "box": box.area}
            for box in BOXES
        ]
        data = {"size_mm": paper.size_mm, "boxes": boxes}
        return Output(data, [msg("Saved as {file}.", file=name)])

    each([file], handle, as_json)
