"""The texts that the page has of its own. All others come in its views."""

from companion.messages import msg
from ui.phone.guard import PHOTO

WORDS = {
    "undo": msg("Undo"),
    "redo": msg("Redo"),
    "menu": msg("Menu"),
    "new": msg("New game"),
    "close": msg("Close"),
    "start": msg("Start"),
    "thinking": msg("Thinking..."),
    "copied": msg("Copied."),
    "photo": msg("Take a photo"),
    "live": msg("Live camera"),
    "stop": msg("Stop the camera"),
    "noCamera": msg("The camera could not be opened. Take photos instead."),
    "card": msg("Print the action card"),
    "speak": msg("Say rolls, moves and turns aloud"),
    "noVoice": msg("No voice for this language is installed, so nothing is said aloud."),
    "tooLarge": msg("That is too large. The limit is {size} MB.", size=PHOTO.size // 10**6),
    "offline": msg("The table cannot be reached. Trying again..."),
    "refused": msg("This code no longer works. Scan the new one."),
}
