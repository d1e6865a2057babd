"""How everything is drawn just now: the language, the size of text and the shape of the window."""

from gettext import NullTranslations

from kivy.event import EventDispatcher
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty

from companion.core.messages import ENGLISH, Message


class Display(EventDispatcher):
    """The app sets these, and layouts follow them."""

    language = ObjectProperty(ENGLISH)
    zoom = NumericProperty(1.0)
    wide = BooleanProperty(True)  # whether there is room for two columns
    roomy = BooleanProperty(True)  # whether it is tall as well, so that dice can be large


display = Display()


def words(say: object, language: NullTranslations | None = None) -> str:
    """Returns a Message in the user's language, or anything else as it is."""
    text = say.render(language or display.language) if isinstance(say, Message) else str(say or "")
    return text.encode("utf-8", "replace").decode()
