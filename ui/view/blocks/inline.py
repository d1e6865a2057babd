"""An icon within a line of text."""

from companion.core.messages import Message
from ui.view.blocks.content import Pictured
from ui.view.theme import Tone


def pictured(say: Message | str, icon: str, tone: Tone = "text") -> Pictured:
    """Returns a message that is drawn as an icon, and is read aloud as its words."""
    return Pictured("{text}", (("text", say),), tone=tone, icon=icon)
