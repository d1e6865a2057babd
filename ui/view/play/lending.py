"""Handing the GM's own device to a Hacker, and taking it back."""

from companion.core.messages import msg
from ui.commands import LendDevice, TakeDeviceBack
from ui.view.blocks import Button, Dialog, NameField, Text, aside

SHORTEST_PIN = 4
_LEND, _TAKE_BACK = msg("Hand over this device"), msg("Give the device back to the GM")
_WHY = msg(
    "Choose a PIN of {n} characters or more. Until it is typed again, this device shows this run "
    "and nothing else, even after a restart.",
    n=SHORTEST_PIN,
)

LEND = Button(
    _LEND,
    Dialog(_LEND, (Text(_WHY), NameField(msg("PIN"), LendDevice(), msg("Lock it")))),
    tone="pink",
)
ASK_PIN = Dialog(
    _TAKE_BACK,
    (
        aside(msg("This device shows one run until the GM types the PIN.")),
        NameField(msg("PIN"), TakeDeviceBack(), msg("Unlock")),
    ),
    lasting=True,
)
TAKE_BACK = Button(_TAKE_BACK, ASK_PIN, tone="dim")
