"""Names in any script."""

import pytest
from PIL import ImageFont

START = "Game: In Security\nPlayers: {}, Bo\nPool: 3 5\n"


@pytest.fixture
def typefaces(open_app):
    from ui.app import typefaces

    return typefaces


@pytest.mark.parametrize("name", ["محمد", "प्रिया", "김민준", "堃喆", "\U00016b00"])
def test_a_seat_is_never_nameless(open_app, name):
    from ui.app.snapshot import snapshot

    app = open_app()
    app.begin(START.format(name))
    label = [node for node in app.nodes() if node.content and node.name == name][-1]
    assert len(snapshot(label, 1).getcolors(10_000)) > 1


def test_a_character_that_the_apps_fonts_lack_comes_from_a_font_of_the_systems(typefaces):
    def has_arabic(file):
        font = ImageFont.truetype(file, 16)
        return bytes(font.getmask("م")) != bytes(font.getmask("\u0e7f"))

    known = [f for f in typefaces.system_fonts() if f.stem in ("DejaVuSans", "arial", "Arial")]
    if not any(map(has_arabic, known)):
        pytest.skip("This system has no common font with Arabic")
    font = typefaces.font_for("علي")
    assert list(typefaces.runs("[b] محمد علي")) == [("Play", "[b] "), (font, "محمد علي")]
    label = typefaces.label("علي", font, 16, False)
    assert (label.options["font_script_name"], label.options["font_direction"]) == ("Arab", "rtl")
    assert has_arabic(label.options["font_name_r"])
