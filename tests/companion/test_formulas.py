import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.core.errors import GameError
from companion.core.faces import Face, values_on
from companion.free_roll.counting import count, sum_of, why_no_result
from companion.free_roll.formula import parse
from companion.free_roll.odds import has_odds, odds


def faces(text):
    return [Face(*map(int, word.split("="))) for word in text.split()]


@pytest.mark.parametrize(
    ("formula", "dice", "result"),
    [
        ("2d6 + 1d8 - 1", "6=3 8=7 6=4", 13),
        ("d20+5", "20=17", 22),
        ("1d100", "10=7 100=30", 37),
        ("1d100", "100=0 10=10", 100),
        ("1d100", "100=0 10=1", 1),
        ("d%", "100=90 10=10", 90),
        ("2d100kl", "100=50 10=2 100=10 10=9", 19),
        ("2D20 KH 1 + 5", "20=3 20=17", 22),
        ("2d20kl", "20=3 20=17", 3),
        ("2d20k", "20=3 20=17", 17),
        ("4d6dl1", "6=1 6=1 6=5 6=6", 12),
        ("4d6dh1", "6=1 6=1 6=5 6=6", 7),
        ("5d10cs>=6", "10=1 10=6 10=8 10=10 10=10", 4),
        ("5 d 10 cs > 6", "10=1 10=6 10=8 10=10 10=10", 3),
        ("5d10cs<6", "10=1 10=6 10=8 10=10 10=10", 1),
        ("5d10cs<=6", "10=1 10=6 10=8 10=10 10=10", 2),
        ("5d10cs=10", "10=1 10=6 10=8 10=10 10=10", 2),
        ("/r ２ｄ１０ｃｓ≥８", "10=8 10=7", 1),
        ("3d6x", "6=6 6=2 6=3 6=6 6=1", 18),
        ("3d6x", "6=2 6=3 6=4 6=6", 15),  # in a photo, the explosion's die may lie anywhere
        ("1d6+1d6x", "6=6 6=2 6=3", 11),
        ("2d10xcs>=8", "10=10 10=3 10=8", 2),
        ("1d20-1d4", "4=3 20=1", -2),
        ("1d6-1d6", "6=2 6=5", -3),
        ("1d20 + -1 – -3", "20=10", 12),
        ("4d6d1", "6=1 6=1 6=5 6=6", 12),
        ("1d8[fire] + 2 [rage]", "8=3", 5),
        ("1d6!+1d10x10", "6=6 6=2 10=10 10=1", 19),
    ],
)
def test_a_formula_gives_its_result(formula, dice, result):
    assert count(parse(formula), faces(dice)).result == result
    assert why_no_result(parse(formula), faces(dice)) is None


@pytest.mark.parametrize(
    ("formula", "dice", "why"),
    [
        ("2d20kh1", "20=3", "I see 1d20, but the roll needs 2d20."),
        ("2d6", "6=3 6=4 8=1", "I see 2d6 + 1d8, but the roll needs 2d6."),
        ("1d100", "10=3 10=4", "I see 2d10, but the roll needs 1d% + 1d10."),
        ("1d6", "", "I see no dice, but the roll needs 1d6."),
        ("3d6x", "6=6 6=6 6=1", "A die explodes, so the roll needs 2d6 more."),
        ("3d6x", "6=1 6=2 6=3 6=4", "I see 4d6, but the roll needs 3d6."),
    ],
)
def test_other_dice_give_no_result_and_say_why(formula, dice, why):
    assert count(parse(formula), faces(dice)).result is None
    assert str(why_no_result(parse(formula), faces(dice))) == why


def test_an_explosion_belongs_to_the_term_that_exploded():
    assert count(parse("1d6x+1d6"), faces("6=6 6=2 6=6")).missing == (6,)
    assert count(parse("1d6x"), faces("6=6 " * 100)).result == 600


def test_dice_with_no_formula_are_added_up_and_a_percentile_die_takes_a_d10():
    totals = [sum_of(faces(d)) for d in ("100=0 10=10", "100=40 10=10 6=2", "100=40", "10=10 4=1")]
    assert totals == [100, 42, 40, 11]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("2d6 + fire", "'fire' is not understood, at character 7"),
        ("2d6 d8", "'d8' is not understood, at character 5"),
        ("6d6 d4", "'d4' is not understood, at character 5"),
        ("3d6 x 10", "'x 10': x does not multiply"),
        ("2d6x2", "write x=2"),
        ("2d6 1", "'1' is not understood, at character 5"),
        ("2d6*2", r"'\*2' is not understood, at character 4"),
        ("8d10cs>=", "'>=' is not understood, at character 7"),
        ("4d6kh3x", "'x' is not understood"),
        ("2d6+", "ends too soon"),
        ("", "ends too soon"),
        ("5", "has no dice"),
        ("1d6+2d7", "'2d7': the dice are d4"),
        ("0d6", "no dice at all"),
        ("4d6dl4", "no die would be left"),
        ("1d6x>0", "for ever"),
        ("101d6", "at most 100 dice"),
        ("51d100", "at most 100 dice"),
        ("99999999999d6", "at most 9999"),
        ("1d6" + "+1" * 10**6, "at most 100 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_formula_says_what_is_wrong_and_where(text, said):
    with pytest.raises(GameError, match=said):
        parse(text)


@given(
    st.lists(st.sampled_from([*"126+-x<=%k ", "d6", "d20", "2d10", "kl", "dh", "cs"]), max_size=7)
)
def test_any_text_is_refused_or_reads_back_the_same(parts):
    try:
        formula = parse("".join(parts))
    except GameError:
        return
    assert parse(str(formula)) == formula


@pytest.mark.parametrize(
    "text", ["2d20kh1+5", "2d6+1d8-1", "4d4dl1", "3d6dh1-1d4", "3d10cs>=6", "3d6kl2cs<3", "1d100"]
)
def test_the_odds_are_those_of_counting_every_throw(text):
    formula = parse(text)
    throws = itertools.product(*([Face(s, v) for v in values_on(s)] for s in formula.shapes))
    ways = Counter(count(formula, throw).result for throw in throws)
    assert odds(formula) == pytest.approx({n: k / ways.total() for n, k in ways.items()})


def test_the_odds_of_exploding_dice_and_the_limits():
    found = odds(parse("1d6x"))
    assert (found[5], found.get(6), found[7]) == (pytest.approx(1 / 6), None, pytest.approx(1 / 36))
    mean = sum(n * chance for n, chance in odds(parse("8d10xcs>=8")).items())
    assert mean == pytest.approx(8 * 0.3 / 0.9, abs=0.001)
    assert has_odds(parse("100d10cs>=6"))
    assert [odds(parse(text)) for text in ("51d20", "21d6kh3", "4d6xkh3", "1d6x>1")] == [{}] * 4
