"""Handing the GM's own device to a player, and taking it back."""

from companion.core.messages import msg
from ui.commands import Command
from ui.commands.gm import LendDevice, TakeDeviceBack
from ui.view.blocks import Button, Dialog, Field, Text, aside

SHORTEST_PIN = 4
HAND_OVER, _TAKE_BACK = msg("Hand over this device"), msg("Give the device back to the GM")
_WHY = msg(
    "Choose a PIN of {n} characters or more. Until it is typed again, this device shows this run "
    "and nothing else, even after a restart.",
    n=SHORTEST_PIN,
)


def lend_button(command: Command) -> Button:
    """Returns the button that asks for a new PIN, and sends it as the command's `name`."""
    pin = Field("pin", msg("PIN"), kind="secret", command=command, submit=msg("Lock it"))
    return Button(HAND_OVER, Dialog(HAND_OVER, (Text(_WHY), pin), lasting=True), icon="lock")


LEND = lend_button(LendDevice())
ASK_PIN = Dialog(
    _TAKE_BACK,
    (
        aside(msg("This device shows one run until the GM types the PIN.")),
        Field("pin", msg("PIN"), kind="secret", command=TakeDeviceBack(), submit=msg("Unlock")),
    ),
    lasting=True,
)
TAKE_BACK = Button(_TAKE_BACK, ASK_PIN, icon="lock-open")
