"""Text for people, kept as a template and its parameters until someone's language is known."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from gettext import NullTranslations

ENGLISH = NullTranslations()


@dataclass(frozen=True)
class Message:
    """A parameter may be a Message, or a tuple that is shown as a list."""

    template: str
    params: tuple[tuple[str, object], ...] = ()
    many: str | None = None  # the plural template, chosen by the parameter `n`

    def translated(self, language: NullTranslations) -> str:
        """Returns the template in a language, with its parameters still to be filled in."""
        if self.many is None:
            return language.gettext(self.template)
        return language.ngettext(self.template, self.many, int(str(dict(self.params)["n"])))

    def render(self, language: NullTranslations = ENGLISH) -> str:
        shown = {key: _shown(value, language) for key, value in self.params}
        return self.translated(language).format(**shown)

    def __str__(self) -> str:
        return self.render()


def _shown(value: object, language: NullTranslations) -> object:
    if isinstance(value, tuple):
        return msg(", ").render(language).join(str(_shown(item, language)) for item in value)
    return value.render(language) if isinstance(value, Message) else value


def msg(template: str, /, **params: object) -> Message:
    return Message(template, tuple(params.items()))


def plural(one: str, many: str, n: int, /, **params: object) -> Message:
    return Message(one, (("n", n), *params.items()), many)


def verbatim(text: object) -> Message:
    """Wraps text that is the same in every language, such as a name."""
    return Message("{text}", (("text", text),))


def joined(*parts: Message | str | None) -> Message:
    """Returns the parts that are not empty, with a dot between each two: `Ada · Stealth · 1d20`."""
    said = [part for part in parts if part] or [""]
    return verbatim(reduce(lambda a, b: msg("{first} · {second}", first=a, second=b), said))


def spaced(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def dice_count(n: int) -> Message:
    return plural("{n} die", "{n} dice", n)
