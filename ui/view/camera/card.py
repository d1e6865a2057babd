"""The action card's words, and the card as a file to print."""

import io
from pathlib import Path

from PIL import Image

from calibration.card.layout import Paper
from calibration.card.page import Action, CardTexts, draw_card
from calibration.store import write_whole
from companion.core.errors import GameError, unwritable
from companion.core.messages import Message, msg
from ui import fonts
from ui.language import load

FONTS = fonts.FOLDER
SUFFIXES = (".pdf", ".png")
PIXELS_PER_MM = 10  # 254 dots an inch, which gives both papers a whole number of pixels

_ACTIONS = {
    "stash": (
        msg("Private Stash"),
        msg("Gain 1 for each identical die left in the pool, or for each different value."),
        "1",
    ),
    "job": (
        msg("Two-Man Job"),
        msg("You and the previous player gain 1. Remove one more die from the pool."),
        "2",
    ),
    "documents": (
        msg("Classified Documents"),
        msg("Gain as many Secrets as your Access Level."),
        "3 / 4",
    ),
    "password": (
        msg("Password Database"),
        msg("Go up one Access Level, to 6 at most."),
        "3 / 4",
    ),
    "deal": (
        msg("Back Door Deal"),
        msg("From Level 2 up, trade one Access Level for 3 Secrets."),
        "5",
    ),
    "encrypt": (
        msg("Encryption"),
        msg("Gain 1. You may turn one die in the pool. A Hack next turn costs 2."),
        "5",
    ),
    "party": (
        msg("Office Party"),
        msg(
            "Put it on another player's seat: they lose 1, and you gain 1. No Scavenging next turn."
        ),
        "6",
    ),
}
_TURN = (
    (msg("Hack"), msg("Pay 1 Secret, add three dice (six at most), roll the pool and pick a die.")),
    (msg("Scavenge"), msg("Pick a die from the pool as it lies.")),
    (msg("Lucky"), msg("If you can do neither, gain 1 Secret.")),
)


def card_texts(language: str) -> CardTexts:
    """Returns the card's words and fonts for a language code. An empty one follows the system."""
    translations = load(language)

    def action(name: Message, effect: Message, faces: str = "") -> Action:
        return Action(name.render(translations), effect.render(translations), faces)

    title = msg("In Security").render(translations)
    return CardTexts(
        title=title,
        how_to_use=msg(
            "Put the die that you pick on its action. The first to 14 Secrets wins."
        ).render(translations),
        actions={move: action(*words) for move, words in _ACTIONS.items()},
        seats=[msg("Seat {n}", n=seat).render(translations) for seat in range(1, 7)],
        turn=[action(*words) for words in _TURN],
        reserve=msg("Reserve dice").render(translations),
        where_to_lay=msg(
            "Lay this card flat beside the rolling area, where the camera sees it. Dice on the card"
            " are out of the pool."
        ).render(translations),
        credit=msg("In Security is a game by Koen Hendrix.").render(translations),
        font=FONTS / ("Play-Regular.ttf" if title.isascii() else "NotoSansCJKtc-Subset.otf"),
        bold_font=FONTS / "Play-Bold.ttf" if title.isascii() else None,
    )


def card_bytes(suffix: str, paper: Paper, language: str) -> bytes:
    """Returns the card at true size as a file's content. `suffix` is one of SUFFIXES."""
    texts = card_texts(language)
    return page_bytes(Image.fromarray(draw_card(paper, texts, PIXELS_PER_MM)), suffix, texts.title)


def page_bytes(page: Image.Image, suffix: str, title: str) -> bytes:
    """Returns a page that was drawn at PIXELS_PER_MM as a file's content, at true size."""
    file, dpi = io.BytesIO(), PIXELS_PER_MM * 25.4
    page.save(file, suffix[1:], dpi=(dpi, dpi), quality=95, title=title)
    return file.getvalue()


def write_card(path: Path, paper: Paper, language: str) -> None:
    """Writes the card as a PDF or a PNG, by the file's suffix. Raises GameError if it cannot."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise GameError(msg("The card's file name must end in .pdf or .png."))
    write_page(path, card_bytes(suffix, paper, language))


def write_page(path: Path, content: bytes) -> None:
    try:
        write_whole(path, content)
    except OSError as error:
        raise GameError(unwritable(path, error)) from None
