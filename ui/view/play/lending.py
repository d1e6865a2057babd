"""Handing the GM's own device to a Hacker, and taking it back."""

from companion.core.messages import msg
from ui.commands.gm import LendDevice, TakeDeviceBack
from ui.view.blocks import Button, Dialog, Field, Text, aside

SHORTEST_PIN = 4
_LEND, _TAKE_BACK = msg("Hand over this device"), msg("Give the device back to the GM")
_WHY = msg(
    "Choose a PIN of {n} characters or more. Until it is typed again, this device shows this run "
    "and nothing else, even after a restart.",
    n=SHORTEST_PIN,
)

LEND = Button(
    _LEND,
    Dialog(
        _LEND,
        (
            Text(_WHY),
            Field("pin", msg("PIN"), kind="secret", command=LendDevice(), submit=msg("Lock it")),
        ),
        lasting=True,
    ),
    icon="lock",
)
ASK_PIN = Dialog(
    _TAKE_BACK,
    (
        aside(msg("This device shows one run until the GM types the PIN.")),
        Field("pin", msg("PIN"), kind="secret", command=TakeDeviceBack(), submit=msg("Unlock")),
    ),
    lasting=True,
)
TAKE_BACK = Button(_TAKE_BACK, ASK_PIN, icon="lock-open")
