import pytest

from tests.ui.control.test_review import BLUNDER


@pytest.mark.parametrize("size", [(1180, 740), (360, 640)])
def test_exploring_a_review_and_trying_the_better_move(open_app, size):
    app = open_app(size=size)
    app.begin(BLUNDER)
    app.tap("Review")
    app.until(lambda: app.shows("Turning points"))
    plot = app.screen.chart.plot
    app.drag(plot.to_window(plot.point_x(3), plot.center_y))
    app.until(lambda: app.shows("Turn 2, Bo"))
    slider = app.screen.ids.slider
    app.drag(*(slider.to_window(x, slider.center_y) for x in (slider.center_x, slider.right - 2)))
    app.until(lambda: app.shows("The end"))
    app.tap("Previous")
    app.press(276)
    assert app.screen.at == 2
    app.tap("Next")
    app.tap(next(label for label in app.buttons() if "mistake" in label))
    assert app.shows("Better: ")
    app.tap("Try from here")
    assert app.position.pool == (3, 3, 5)
    app.tap("Stop trying")
    assert (app.screen.at, len(app.controller.games)) == (2, 1)
