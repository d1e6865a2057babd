"""The rules of both games in short, for the app's reference."""

from companion.in_security import moves
from companion.messages import Message, msg
from ui.view.in_security import TITLES

RULES: dict[str, list[tuple[Message, Message]]] = {
    "in-security": [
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
    ],
    "intrusion": [
        (
            msg("The goal"),
            msg(
                "Fill every Firewall before the System locks down. Each round you roll your whole"
                " pool, and place what you like of it."
            ),
        ),
        (
            msg("Firewall"),
            msg(
                "It needs as many dice as its Encryption, all of one number, and none below its "
                "Authentication. Starting on another number throws away what it held. A full one "
                "is bypassed for good."
            ),
        ),
        (
            msg("Kernel"),
            msg(
                "Its Memory limits how many dice of one roll go into its Firewalls. Its CPU is "
                "how many rolls you get before it responds."
            ),
        ),
        (
            msg("The response"),
            msg(
                "Before each later roll, the Kernel's standing Firewalls gain Encryption by its "
                "Video Card, and Authentication by the rest of its Motherboard. Dice that are now"
                " too low drop out."
            ),
        ),
        (
            msg("Storage"),
            msg(
                "It changes one number into another as a die is placed, before anything is checked."
            ),
        ),
        (
            msg("Lock Down"),
            msg(
                "An Authentication above 10 ends the run. To escape the Backtrace, roll Speed "
                "with a Tier no lower than the number of Firewalls still standing."
            ),
        ),
        (
            msg("Disconnect"),
            msg(
                "You may leave safely, with no reward, except between making a last-chance roll "
                "and ending its round."
            ),
        ),
    ],
}
