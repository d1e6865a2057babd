"""Every screen of the gallery fits every window, in every language."""

import pytest

from tests.ui.control.harness import Host
from tests.ui.gallery import all_situations, scenes_of
from ui.view.drawing.checks import faults


@pytest.mark.parametrize("name", all_situations())
def test_nothing_is_cut_off_or_too_small_and_no_board_scrolls(name, tmp_path):
    screen = all_situations()[name](host := Host(tmp_path))
    found = {
        (screen.size, scene.language): faults(scene.root, may_scroll=scene.stamp is None)
        for scene in scenes_of(screen)
    }
    screen.device.change_preferences(large_text=True)
    (large,) = scenes_of(screen, [(360, 640)], ["en"])
    found["large text"] = faults(large.root, may_scroll=large.stamp is None)
    host.controller.stop()
    assert {where: some for where, some in found.items() if some} == {}
