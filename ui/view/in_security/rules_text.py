"""The rules of In Security in short."""

from companion.in_security import moves
from companion.messages import msg
from ui.view.in_security.wording import TITLES

RULES = [
    (
        msg("The goal"),
        msg(
            "Reach 14 Secrets first. Everyone starts on Access Level 1, with two Secrets "
            "fewer than there are players."
        ),
    ),
    (
        TITLES[moves.Hack],
        msg(
            "Pay 1 Secret, grow the pool by three dice (to six at most) and roll it all. Then"
            " take a die out and use its action."
        ),
    ),
    (
        msg("Scavenge"),
        msg("Take a die from the pool as you found it, for free, and use its action."),
    ),
    (
        TITLES[moves.Lucky],
        msg("If you can neither Hack nor Scavenge, you gain 1 Secret and your turn ends."),
    ),
    (
        TITLES[moves.Stash],
        msg(
            "With a 1. Count the dice that remain in one of two ways, the largest set of "
            "equal ones or the different values, and gain that many Secrets."
        ),
    ),
    (
        TITLES[moves.Job],
        msg(
            "With a 2. You and the player before you gain 1 each, and you discard one more "
            "die if any remains. If you both reach 14, the higher Access Level wins."
        ),
    ),
    (
        TITLES[moves.Documents],
        msg("With a 3 or a 4. Your Access Level is the number of Secrets that you gain."),
    ),
    (TITLES[moves.Password], msg("With a 3 or a 4. Go up one Access Level, to 6 at most.")),
    (
        TITLES[moves.Deal],
        msg("With a 5. From Level 2 up, you may give up a level to gain 3 Secrets."),
    ),
    (
        TITLES[moves.Encrypt],
        msg(
            "With a 5. Gain 1, and turn one remaining die if you like. A Hack on the next "
            "turn costs 2."
        ),
    ),
    (
        TITLES[moves.Party],
        msg(
            "With a 6. Gain 1, and name a player who loses 1. There is no Scavenging on the "
            "next turn."
        ),
    ),
]
