"""The printed action card's words and icons."""

from calibration.card.layout import Paper
from calibration.card.page import CardAction, CardTexts, draw_card
from companion.core.messages import Message, msg
from companion.in_security import moves
from ui import fonts
from ui.language import load
from ui.view.in_security.wording import ICONS
from vision.crops import Pixels

_ACTIONS = {
    "stash": (
        moves.Stash,
        msg("Private Stash"),
        msg("Gain 1 for each identical die left in the pool, or for each different value."),
        "1",
    ),
    "job": (
        moves.Job,
        msg("Two-Man Job"),
        msg("You and the previous player gain 1. Remove one more die from the pool."),
        "2",
    ),
    "documents": (
        moves.Documents,
        msg("Classified Documents"),
        msg("Gain as many Secrets as your Access Level."),
        "3 / 4",
    ),
    "password": (
        moves.Password,
        msg("Password Database"),
        msg("Go up one Access Level, to 6 at most."),
        "3 / 4",
    ),
    "deal": (
        moves.Deal,
        msg("Back Door Deal"),
        msg("From Level 2 up, trade one Access Level for 3 Secrets."),
        "5",
    ),
    "encrypt": (
        moves.Encrypt,
        msg("Encryption"),
        msg("Gain 1. You may turn one die in the pool. A Hack next turn costs 2."),
        "5",
    ),
    "party": (
        moves.Party,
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

    def way(name: Message, effect: Message) -> CardAction:
        return CardAction(name.render(translations), effect.render(translations))

    def action(kind: type, name: Message, effect: Message, faces: str) -> CardAction:
        return way(name, effect)._replace(faces=faces, icon=fonts.icon_character(ICONS[kind]))

    title = msg("In Security").render(translations)
    return CardTexts(
        title=title,
        how_to_use=msg(
            "Put the die that you pick on its action. The first to 14 Secrets wins."
        ).render(translations),
        actions={move: action(*words) for move, words in _ACTIONS.items()},
        seats=[msg("Seat {n}", n=seat).render(translations) for seat in range(1, 7)],
        turn=[way(*words) for words in _TURN],
        reserve=msg("Reserve dice").render(translations),
        where_to_lay=msg(
            "Lay this card flat beside the rolling area, where the camera sees it. Dice on the card"
            " are out of the pool."
        ).render(translations),
        credit=msg("In Security is a game by Koen Hendrix.").render(translations),
        font=fonts.TEXT if title.isascii() else fonts.CHINESE,
        bold_font=fonts.TEXT_BOLD if title.isascii() else None,
        icon_font=fonts.OUTLINE_ICONS,
    )


def card_page(paper: Paper, language: str, pixels_per_mm: float) -> Pixels:
    return draw_card(paper, card_texts(language), pixels_per_mm)
