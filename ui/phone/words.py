"""The texts that the page has of its own. All others come in its views."""

from companion.core.messages import msg
from ui.phone.guard import PHOTO
from ui.view.intrusion import runs

WORDS = {
    "undo": msg("Undo"),
    "redo": msg("Redo"),
    "menu": msg("Menu"),
    "new": msg("New game"),
    "close": msg("Close"),
    "rules": msg("Rules"),
    "log": msg("Log"),
    "review": msg("Review"),
    "turningPoints": msg("Turning points"),
    "previous": msg("Previous"),
    "next": msg("Next"),
    "saved": msg("Saved games"),
    "seats": msg("Seats"),
    "runs": runs.TITLE,
    "handToPhone": msg("Hand to a phone"),
    "handOut": runs.HAND_OUT,
    "back": msg("Back"),
    "language": msg("Language"),
    "whoAreYou": msg("Who is this device?"),
    "noGame": msg("No game is being played. A device that has joined as the table can start one."),
    "inProgress": msg("A game is in progress. If you start another, it is kept in Saved games."),
    "up": msg("Up"),
    "remove": msg("Remove"),
    "needsHttps": msg(
        "Browsers give a page the live camera only over HTTPS. In the app, tick 'Let a phone be a "
        "live camera'; with serve, add --https. Then scan the new code."
    ),
    "dragArea": msg("Drag across the picture to mark the rolling area."),
    "wholePicture": msg("Use the whole picture"),
    "start": msg("Start"),
    "thinking": msg("Thinking..."),
    "export": msg("Export the record"),
    "copy": msg("Copy as text"),
    "download": msg("Save to a file"),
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
