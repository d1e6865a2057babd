from pathlib import Path

from calibration.scoring import Labelled, game_kind


def test_numeral_cubes_score_as_d6_but_do_not_outvote_the_d10s_of_a_mixed_set():
    photo = Labelled(Path("a.jpg"), (("d6n", 2), ("d6n", 3), ("d6", 4), ("d10", 7), ("d10", 9)))
    assert photo.values("d6") == [2, 3, 4]
    assert game_kind([photo]) == "d10"
