"""Settings: this device's preferences, the table's, backups, and the credits."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from companion.core.messages import Message, msg, verbatim
from ui.commands.camera import ShowCameraSetup, ShowTeaching
from ui.commands.online import ShowOnlineTable
from ui.commands.settings import (
    OwnSwitch,
    SetAdviceMode,
    SetComputersRoll,
    SetFollowing,
    SetKeepingPhotos,
    SetLanguage,
    SetPreference,
    ShowActionCard,
)
from ui.commands.storage import BackUp, RestoreBackup
from ui.language import NAMES
from ui.stored.settings import Preferences
from ui.view.blocks import (
    Action,
    Block,
    Box,
    Button,
    Dialog,
    Grid,
    Link,
    PickFile,
    Text,
    aside,
    blocks,
    choice,
    column,
    heading,
    panel,
    row,
    switch,
)
from ui.view.screen import READABLE, View, page
from ui.view.theme import Room

ADVICE_MODES = {"always": msg("Always on"), "request": msg("On request"), "off": msg("Off")}
OWN_SWITCHES: dict[OwnSwitch, tuple[Message, Message | None]] = {
    "sounds": (msg("Sounds"), None),
    "speak": (msg("Read aloud"), msg("Rolls, moves and whose turn it is")),
    "large_text": (msg("Large text"), None),
    "reduce_motion": (msg("Reduce motion"), None),
}
CREDITS = (
    (
        msg("The games"),
        msg(
            "In Security is a game by Koen Hendrix. Intrusion is the hacking mini-game of Rob "
            "Justice's Signal Zero. This app is not theirs."
        ),
    ),
    (
        msg("Fonts and icons"),
        msg(
            "Play by Jonas Hecksher and Noto Sans CJK are under the Open Font License. Phosphor's "
            "icons are under the MIT licence."
        ),
    ),
    (
        msg("Photos that taught the reader"),
        msg(
            "By {people}. The model card in the project's files has every source and its licence.",
            people=(
                "Nell Byler", "Matteo Anthony Penlington", "Epanemu", "Roboflow", "rune-zkmvl",
                "workspace-spezm", "Bartek Banachowicz", "Jakub Błażejowski", "Julia Bielecka",
                "Mario Lurig", "Arda Mavi", "Zeynep Dikle", "Lebanese University", "karaage",
            ),
        ),
    ),
    (msg("Language"), msg("The Chinese translation was made by a language model.")),
)  # fmt: skip


def _link(say: Message, action: Action, icon: str) -> Button:
    return Button(say, action, icon=icon, align="left", height=52)


def _group(title: Message, *parts: Block | Iterator[Block] | None) -> Box:
    return column(heading(title), *parts, gap=6)


def _this_device(now: Preferences) -> Box:
    languages = {"": msg("Automatic")} | {code: verbatim(name) for code, name in NAMES.items()}
    switches = (
        switch(say, getattr(now, name), SetPreference(name, not getattr(now, name)), detail)
        for name, (say, detail) in OWN_SWITCHES.items()
    )
    language = panel(Text(msg("Language")), choice(languages, now.language, SetLanguage))
    return _group(msg("This device"), language, switches)


def _table(now: Preferences, host: bool) -> Box:
    advice = panel(Text(msg("Advice")), choice(ADVICE_MODES, now.advice, SetAdviceMode))
    return _group(
        msg("At the table"),
        advice if host else None,
        switch(
            msg("Follow the table"),
            now.follow_moves,
            SetFollowing(not now.follow_moves),
            msg("The camera reads moves from the dice, and not just rolls"),
        ),
        switch(
            msg("Computers roll their own dice"),
            now.computers_roll,
            SetComputersRoll(not now.computers_roll),
            msg("Switch it off to roll real dice for them"),
        ),
        _link(msg("Online table"), ShowOnlineTable(), "globe"),
    )


def _camera(now: Preferences, keeps_photos: bool) -> Box:
    links = (
        _link(msg("Set up the camera"), ShowCameraSetup(), "camera"),
        _link(msg("Teach it my dice"), ShowTeaching(), "graduation-cap"),
        _link(msg("Print the action card"), ShowActionCard(), "printer"),
    )
    photos = switch(
        msg("Keep corrected photos"),
        now.keep_photos,
        SetKeepingPhotos(not now.keep_photos),
        msg("Saves the picture of each roll that was misread"),
    )
    return _group(msg("Camera"), Grid(links, 220, 2, 6), photos if keeps_photos else None)


def _backups(folder: Path | None, cautions: Sequence[Message]) -> Box:
    links = (
        _link(msg("Back up everything"), BackUp(), "download-simple"),
        _link(msg("Restore a backup"), PickFile(RestoreBackup()), "upload-simple"),
    )
    place = msg("Games and settings are kept in this browser alone, so back them up now and then.")
    if folder:
        place = msg("Games and settings are kept in {folder}", folder=str(folder))
    warnings = (Text(say, "aside", "warning") for say in cautions)
    return _group(msg("Backups"), Grid(links, 220, 2, 6), aside(place), warnings)


def _about(in_browser: bool) -> Box:
    parts = (column(Text(title, "strong"), aside(say), gap=2) for title, say in CREDITS)
    credits = Dialog(msg("Credits"), tuple(parts), lasting=True)
    licences = _link(msg("Licences"), Link("licences.txt"), "scroll") if in_browser else None
    links = blocks(_link(msg("Credits"), credits, "heart"), licences)
    return _group(msg("About"), Grid(links, 220, 2, 6))


def settings(
    room: Room,
    now: Preferences,
    table: bool,
    host: bool,
    folder: Path | None,
    cautions: Sequence[Message],
) -> View:
    """Returns a device's own settings, and more if it runs the `table` or is the GM's, the `host`.

    The `folder` of the saved games is None in a browser that runs by itself.
    """
    first = blocks(_this_device(now), _table(now, host) if table else None)
    second = blocks(
        _camera(now, host and folder is not None) if table else None,
        _backups(folder, cautions) if host else None,
        _about(folder is None),
    )
    beside = table and room.width >= 700
    halves = (column(half, gap=20, grow=beside) for half in (first, second))
    both = (row if beside else column)(halves, gap=20)
    return page(msg("Settings"), [both], room, width=1040 if beside else READABLE)
