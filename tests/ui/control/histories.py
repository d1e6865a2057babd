"""Games to look back on, and ways to ask about them."""

from companion.core import record
from ui.view.blocks import Box, Text, walk

LONG_NAMES = [
    "Bartholomew the Bold",
    "Wilhelmina Augusta Worthington-Smythe of the Accounts Office",
    "Maximilian",
    "歐陽小明",
    "Gwendolyn",
    "Zoë",
]
BLUNDER = """Game: In Security
Players: Ada, Bo, Cy
Secrets: 12 12 2
Access: 3 3 1
Pool: none
hack
roll 3 3 5
password 3
documents 3"""
SMALL_RUN = """Game: Intrusion
Hackers: Acid 3
System: Safe
Kernel CPU: 2
Kernel Memory: 3
Kernel Devices: Motherboard 9
Firewall #1 Encryption: 3
Firewall #1 Authentication: 5
Reward: The codes
roll 6 9 9
place 1:6"""
LOST_RUN = SMALL_RUN + "\nroll 1 2 9\npass"


def won_by(winner, *others, more=""):
    scores = " ".join(["13", *["2"] * len(others)])
    names = ", ".join((winner, *others))
    return f"Game: In Security\nPlayers: {names}\nSecrets: {scores}\n{more}\nroll 3\ndocuments 3"


def hand_out(host, game=SMALL_RUN):
    """Hands an open run, or the start of a record, to a phone. Returns the open game."""
    host.controller.handouts.address = lambda: "http://table/"
    return host.controller.hand_out(record.parse(game).start if isinstance(game, str) else game)


def settled(host, screen):
    """Waits until a screen shows what it was working out."""
    screen.texts()
    host.idle()
    return screen


def ask(host, command, **device):
    screen = host.screen(**device)
    screen.send(command)
    return settled(host, screen)


def said(block):
    """All the texts in a block, with bars between."""
    return " | ".join(str(part.say) for part in walk([block]) if isinstance(part, Text))


def section(screen, title):
    """The texts of the panel whose heading starts so, or nothing if there is none."""
    panels = (said(box) for box in screen.shown(Box) if box.fill == "panel")
    return next((text for text in panels if text.startswith(title)), "")
