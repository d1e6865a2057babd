"""The rules of Intrusion in short."""

from companion.messages import msg

RULES = [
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
        msg("It changes one number into another as a die is placed, before anything is checked."),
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
]
