"""The rules of Intrusion in short, with the house rules that are in force."""

from companion.core.messages import msg
from companion.intrusion.rules import LAST_ROLL_FREE
from ui.view.play.rules import HouseRules, Rule, picture, shown

USUAL = (
    Rule(
        msg("The goal"),
        msg(
            "Fill every Firewall before the System locks down. Each round you roll your whole"
            " pool, and place what you like of it."
        ),
    ),
    Rule(
        msg("Your pool"),
        msg(
            "It is a number of d10s, on which a 0 is ten. A die that you place is remembered, not "
            "spent, so you roll all of them every round."
        ),
    ),
    Rule(
        msg("Firewall"),
        msg(
            "It needs as many dice as its Encryption, all of one number, and none below its "
            "Authentication. Starting on another number throws away what it held. A full one "
            "is bypassed for good."
        ),
        picture(
            shown(msg("You roll two 7s. The 2s are too low."), (2, 2, 7, 7, 9), 10, lit=(2, 3)),
            shown(
                msg("Encryption 3, Authentication 5: it needs one more 7."), (7, 7, 0), 10, (0, 1)
            ),
        ),
    ),
    Rule(
        msg("Kernel"),
        msg(
            "Its Memory limits how many dice of one roll go into its Firewalls. Its CPU is "
            "how many rolls you get before it responds."
        ),
        picture(shown(msg("With Memory 3, one of these 6s stays out."), (6,) * 4, 10, range(3))),
    ),
    Rule(
        msg("The response"),
        msg(
            "Before each later roll, the Kernel's standing Firewalls gain Encryption by its "
            "Video Card, and Authentication by the rest of its Motherboard. Dice that are now"
            " too low drop out."
        ),
        picture(
            shown(msg("Authentication 6 holds two 7s."), (7, 7, 0), 10),
            shown(msg("Motherboard 2 raises it to 8, and they drop out."), (0, 0, 0), 10),
        ),
    ),
    Rule(
        msg("Storage"),
        msg("It changes one number into another as a die is placed, before anything is checked."),
    ),
    Rule(
        msg("Lock Down"),
        msg(
            "An Authentication above 10 ends the run. To escape the Backtrace, roll Speed "
            "with a Tier no lower than the number of Firewalls still standing."
        ),
    ),
)


def rules(house: HouseRules) -> list[Rule]:
    committed = msg(
        "You may leave safely, with no reward, except between making a last-chance roll "
        "and ending its round."
    )
    free = msg(
        "You may leave safely, with no reward, even after a last-chance roll (a house rule)."
    )
    leaving = free if LAST_ROLL_FREE in house.options else committed
    return [*USUAL, Rule(msg("Disconnect"), leaving)]
