import numpy as np
import pytest

from vision import runtime
from vision.crops import Look
from vision.numerals import NumeralReader

MARKS = ["pips 1", "numeral 1", "numeral 7", "foreign"]
LOOK = Look(np.zeros((80, 80, 3), np.uint8), (10, 10, 70, 70))


class Answers:
    """A network for which one view of each face has the given logits, and the rest are askew."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def run(self, batch):
        return [np.array([self.faces.pop(0)] + [[-20, -20, 0]] * (len(batch) - 1), np.float32)]


def read(network, marks, tops=((27, 1.0),)):
    top = np.zeros(64)
    for cell, chance in tops:
        top[cell] = chance
    return NumeralReader(network, MARKS).read(LOOK, "d10", 0j, top, np.tile(np.c_[marks], 64))


def test_a_clear_view_settles_a_doubtful_numeral():
    assert read(Answers([0, 8, 0]), [0, 0.6, 0.4, 0])[2] > 0.95


def test_a_face_that_no_view_reads_stays_in_doubt():
    assert 0.5 < read(Answers([-20, -20, 0]), [0, 0.8, 0.2, 0])[1] <= 0.8


def test_an_emblem_that_resembles_a_numeral_stays_an_emblem():
    assert read(Answers([0, 12, 0]), [0, 0.1, 0.2, 0.7])[3] == pytest.approx(0.7)


def test_two_legible_faces_leave_the_doubt_about_which_is_on_top():
    chances = read(Answers([12, 0, 0], [0, 12, 0]), [0, 0.5, 0.5, 0], [(18, 0.6), (45, 0.4)])
    assert chances == pytest.approx([0, 0.6, 0.4, 0], abs=0.01)


def test_the_two_shipped_networks_list_their_numerals_alike():
    reader, numerals = (
        runtime.metadata(runtime.model_bytes(f"{name}.onnx"))["values"]
        for name in ("reader", "numerals")
    )
    assert numerals == [*(mark for mark in reader if mark.startswith("numeral")), "askew"]
