import re

import pytest

from companion.core.errors import Illegal, Malformed
from companion.core.messages import verbatim
from tests.conftest import IN_SECURITY
from tests.ui.control.histories import ask, settled
from ui.commands.settings import (
    SavePage,
    SetAdviceMode,
    SetFollowing,
    SetKeepingPhotos,
    SetLanguage,
    SetPreference,
    ShowSettings,
)
from ui.commands.storage import BackUp, RestoreBackup
from ui.control.access.roles import TABLE, HackerRole, Role
from ui.stored.settings import Preferences
from ui.view.blocks import Picture

SWITCHES = {
    "Sounds": "sounds",
    "Read aloud": "speak",
    "Large text": "large_text",
    "Reduce motion": "reduce_motion",
    "Follow the table": "follow_moves",
    "Computers roll": "computers_roll",
    "Keep corrected photos": "keep_photos",
}


def test_the_apps_settings_outlast_a_restart_with_the_game_kept(open_host):
    game = (host := open_host()).begin(IN_SECURITY)
    app = ask(host, ShowSettings(), kind="app")
    app.tap(*SWITCHES, "Off", "繁體中文", "返回")
    assert (app.game, app.shows("機密文件")) == (game, True)
    flipped = {name: not getattr(Preferences, name) for name in SWITCHES.values()}
    assert open_host().controller.settings.now == Preferences(
        **flipped, advice="off", language="zh_TW"
    )


def test_a_phone_keeps_its_own_preferences(host):
    phone, other = (ask(host, ShowSettings(), role=Role("watcher")) for _ in range(2))
    phone.tap("Large text", "繁體中文")
    assert (phone.shows("設定"), phone.device.preferences.large_text) == (True, True)
    assert other.device.preferences == host.controller.settings.now == Preferences()


@pytest.mark.parametrize("role", [TABLE, Role("player", "Ada"), HackerRole()], ids=str)
def test_only_the_host_sees_or_changes_what_is_the_hosts(host, role):
    screen = ask(host, ShowSettings(), role=role)
    assert (
        screen.shows("Follow the table")
        == screen.device.perform(SetFollowing(False))
        == (role == TABLE)
    )
    for text in ("Advice", "Back up", "Keep corrected", "Teach", str(host.controller.folder)):
        assert not screen.shows(text)
    for command in (SetAdviceMode("off"), SetKeepingPhotos(True), BackUp(), RestoreBackup()):
        with pytest.raises(Illegal):
            screen.send(command)


def test_a_setting_that_does_not_exist_is_refused(host):
    app = host.screen(kind="app")
    for command in (SetPreference("keep_photos", True), SetLanguage("xx"), SetAdviceMode("maybe")):
        with pytest.raises(Malformed, match="Use one of"):
            app.send(command)
    assert host.controller.settings.now == Preferences()


def test_the_credits_name_the_authors_the_fonts_the_icons_and_the_photos(host):
    screen = ask(host, ShowSettings(), role=Role("watcher"))
    screen.tap("Credits")
    for name in ("Koen Hendrix", "Rob Justice", "Jonas Hecksher", "Phosphor", "Nell Byler"):
        assert screen.shows(name)


def test_the_action_card_is_previewed_and_saved_at_true_size(host):
    screen = ask(host, ShowSettings(), role=TABLE)
    screen.tap("Print the action card")
    assert settled(host, screen).shown(Picture)
    with pytest.raises(Malformed):
        screen.send(SavePage("a3"))
    screen.tap("Save for Letter")
    host.idle()
    ((name, data),) = screen.files
    (size,) = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", data)
    assert (name, [float(points) / 72 for points in size]) == ("action-card.pdf", [11, 8.5])


def test_a_browser_offers_backups_with_its_warning_and_its_licences(host):
    host.controller.storage.cautions.append(verbatim("It may be cleared."))
    screen = ask(host, ShowSettings(), kind="browser")
    assert {"Back up everything", "Licences"} < {*screen.buttons()}
    assert (screen.shows("It may be cleared."), screen.shows(str(host.controller.folder))) == (
        True,
        False,
    )
