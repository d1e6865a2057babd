from pathlib import Path

from calibration.scoring import Labelled, Score, game_kind
from vision.reading import ANY, Die, Reading


def test_numeral_cubes_score_as_d6_but_do_not_outvote_the_d10s_of_a_mixed_set():
    photo = Labelled(Path("a.jpg"), (("d6n", 2), ("d6n", 3), ("d6", 4), ("d10", 7), ("d10", 9)))
    assert photo.values("d6") == [2, 3, 4]
    assert game_kind([photo]) == "d10"


def test_with_any_kind_a_value_on_the_wrong_shape_is_wrong():
    photo = Labelled(Path("a.jpg"), (("d8", 7), ("d100", 0), ("d20", None)))
    assert (photo.values(ANY), photo.values(None)) == ([0, 7], [])
    score, box = Score(), (0, 0, 9, 9)
    for kind, right in (("d8", True), ("d10", False)):
        reading = Reading((Die(kind, 7, 1, box), Die("d100", 0, 1, box)))
        assert score.add(photo.faces(ANY), reading) == right
    assert (score.dice_right, score.dice, score.silent_errors) == (3, 4, 1)
