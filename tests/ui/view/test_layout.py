"""Blocks are given their sizes and places."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.core.messages import ENGLISH, msg, verbatim
from ui.commands import Back
from ui.view.blocks import Box, Button, Dice, DrawnDie, Grid, Text, column, pips, row, tinted
from ui.view.drawing.checks import faults
from ui.view.drawing.frame import scale_for
from ui.view.drawing.layout import Layout
from ui.view.drawing.typesetting import line_width
from ui.view.theme import COLOURS


def placed(block, width, height):
    return Layout(ENGLISH).place(column(block, fill="ground"), 0, 0, width, height)


def lines_of(text, width, height=1000):
    content = Layout(ENGLISH).place(text, 0, 0, width, height).content
    return ["".join(span.text for span in line) for line in content.lines], content


def test_blocks_that_grow_share_what_the_others_leave():
    parts = row(Box(width=40), Box(grow=1), Box(grow=3), gap=10, grow=1)
    assert [(n.x, n.width) for n in placed(parts, 260, 50).children[0].children] == [
        (0, 40), (50, 50), (110, 150),
    ]  # fmt: skip


def test_a_grid_has_as_many_columns_as_fit():
    cells = placed(Grid((Box(height=10),) * 5, 100, gap=0), 320, 100).children[0].children
    assert [cell.y for cell in cells] == [0, 0, 0, 10, 10]


def test_dice_take_the_rows_that_make_them_largest():
    dice = placed(Dice((DrawnDie(1),) * 6, 6, 500, grow=1), 336, 212).children[0].children
    assert (len({die.y for die in dice}), dice[0].width) == (2, 100)


@given(
    st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=80), st.integers(40, 400)
)
def test_any_text_wraps_within_its_width_and_loses_nothing(text, width):
    lines, content = lines_of(Text(verbatim(text)), width, 10_000)
    assert "".join(lines) == text
    assert all(line_width(line, False) * content.size <= width + 0.5 for line in content.lines)


def test_text_gets_smaller_before_it_breaks_a_word_or_is_cut():
    lines, content = lines_of(Text(verbatim("Authentication")), 90)
    assert (lines, content.size < 16) == (["Authentication"], True)
    lines, content = lines_of(Text(verbatim("Authentication " * 3), lines=1), 90)
    assert (lines[0][-1], content.text) == ("…", "Authentication " * 3)


def test_no_chinese_line_begins_with_a_stop():
    lines, _ = lines_of(Text(verbatim("擲出骰子，然後選一顆。")), 66)
    assert lines == ["擲出骰", "子，然後", "選一顆。"]


def test_a_name_keeps_its_colour_and_its_braces_and_a_die_is_read_as_its_number():
    _, content = lines_of(
        Text(msg("{name} took {die}", name=tinted("{x}", "pink"), die=pips(3))), 300
    )
    assert (content.lines[0][0].text, content.lines[0][0].colour) == ("{x}", COLOURS["pink"])
    assert content.text == "{x} took 3"


@pytest.mark.parametrize(
    ("block", "fault"),
    [
        (Text(verbatim("word " * 90), lines=1), "cut"),
        (Text(verbatim("faint"), tone="edge"), "faint"),
        (Box(action=Back(), height=20, label=verbatim("x")), "small target"),
        (Box(height=300), "overflows"),
        (column([Button(verbatim("x"), Back())] * 9, scrolls=True, grow=1), "scrolls"),
    ],
)
def test_each_kind_of_fault_is_found(block, fault):
    assert [
        one for one in faults(placed(block, 200, 200), may_scroll=False) if one.startswith(fault)
    ]


@pytest.mark.parametrize(
    ("size", "scale"), [((390, 664), 1), ((1280, 800), 1), ((3840, 2160), 2.84), ((320, 568), 0.89)]
)
def test_a_television_is_magnified_and_a_tiny_phone_shrunk(size, scale):
    assert scale_for(*size) == pytest.approx(scale, abs=0.01)
