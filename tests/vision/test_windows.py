import numpy as np

from vision.detect import area, shared_area
from vision.windows import warm_windows

SIZE, CELL, SIDE, SCALE = (1280, 720), 40, 70, 0.5


def test_every_warm_place_lies_whole_in_a_window_inside_the_picture():
    rng = np.random.default_rng(0)
    for count in range(1, 30):
        heat = np.full((18, 32), 0.02)
        rows, columns = rng.integers(18, size=count), rng.integers(32, size=count)
        heat[rows, columns] = 0.1
        windows = warm_windows(heat, CELL, SIDE, SCALE, SIZE)
        assert all(shared_area(window, (0, 0, *SIZE)) == area(window) > 0 for window in windows)
        for x, y in (np.c_[columns, rows] + 0.5) * CELL:
            die = x - SIDE / 2, y - SIDE / 2, x + SIDE / 2, y + SIDE / 2
            assert max(shared_area(die, w) for w in windows) == shared_area(die, (0, 0, *SIZE))


def test_a_busy_picture_is_searched_whole():
    heat = np.full((18, 32), 0.02)
    heat[::3, ::3] = 0.1
    assert warm_windows(heat, CELL, SIDE, SCALE, SIZE) == [(0, 0, *SIZE)]
