"""Names in any script, and where notices go."""

import pytest
from PIL import ImageFont

from companion.core.messages import verbatim

START = "Game: In Security\nPlayers: {}, Bo\nPool: 3 5\n"


@pytest.fixture
def typefaces(open_app):
    from ui.app import typefaces

    return typefaces


@pytest.mark.parametrize("name", ["محمد", "प्रिया", "김민준", "堃喆", "\U00016b00"])
def test_a_seat_is_never_nameless(open_app, name):
    from ui.app.widgets import Text

    app = open_app()
    app.begin(START.format(name))
    label = next(text for text in app.widgets(Text) if text.say == name)
    assert any(label.texture.pixels[3::4])


def test_a_character_that_the_apps_fonts_lack_comes_from_a_font_of_the_systems(typefaces):
    def has_arabic(file):
        font = ImageFont.truetype(file, 16)
        return bytes(font.getmask("م")) != bytes(font.getmask("\u0e7f"))

    known = [f for f in typefaces.system_fonts() if f.stem in ("DejaVuSans", "arial", "Arial")]
    if not any(map(has_arabic, known)):
        pytest.skip("This system has no common font with Arabic")
    font = typefaces.font_for("علي")
    assert typefaces.marked_up("[b] محمد علي") == f"&bl;b&br; [font={font}]محمد\xa0علي[/font]"
    label = typefaces.ShapingLabel(font_name=font)
    assert (label.options["font_script_name"], label.options["font_direction"]) == ("Arab", "rtl")
    assert has_arabic(label.options["font_name_r"])


@pytest.mark.parametrize("size", [(800, 700), (800, 480)])
def test_the_scoreboards_figures_leave_room_for_a_name(open_app, size):
    from ui.app.widgets import Text

    app = open_app(size=size)
    app.begin(START.format("Alexandra"))
    app.settle()
    assert not next(text for text in app.widgets(Text) if text.say == "Alexandra").is_shortened


@pytest.mark.parametrize("size", [(1180, 740), (800, 480), (360, 640)])
def test_a_notice_leaves_the_title_bars_buttons_clear(open_app, size):
    from ui.app.screens.base import BarButton

    app = open_app(size=size)
    app.begin(START.format("Ada"))
    app.app.notices.show(verbatim("A long notice. " * 12))
    app.settle()
    buttons = app.widgets(BarButton)
    assert len(buttons) == 4
    assert not any(app.app.notices.banner.collide_widget(button) for button in buttons)
