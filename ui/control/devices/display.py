"""Turns what a device shows into the Scene that its front end paints."""

from ui import language
from ui.control.devices.device import Device
from ui.view.drawing import frame
from ui.view.drawing.layout import Layout
from ui.view.drawing.scene import Scene, Utterance
from ui.view.screen import View
from ui.view.sounds import SOUNDS
from ui.view.theme import Room

LARGE_TEXT = 1.2


def scene_of(device: Device, width: float, height: float) -> Scene:
    """Returns the device's screen, laid out for a window of this size in the device's own points."""
    scale, stack, preferences = frame.scale_for(width, height), device.stack, device.preferences
    window, words = Room(width / scale, height / scale), device.language
    if stack.room != frame.room_in(window):
        stack.room = frame.room_in(window)
        stack.redraw()
    zoom, layers = LARGE_TEXT if preferences.large_text else 1, []
    visible = stack.visible()
    for screen, shown in visible:
        layout = Layout(words, zoom, screen.answers, screen.problems)
        if isinstance(shown, View):
            back = screen is not stack.screens[0]
            layers.append(frame.screen_node(shown, window, layout, back, screen.key))
        else:
            layers.append(frame.sheet_node(shown, window, layout, screen.key))
    view, notice, said = visible[0][1], device.notices.notice, device.notices.announcement
    assert isinstance(view, View)
    utterance = Utterance(
        said.number,
        "\n".join(line.render(words) for line in said.lines),
        preferences.speak,
        SOUNDS[said.sound] if said.sound and preferences.sounds else (),
    )
    filming = device.kind != "app" and device.camera_user is not None
    return Scene(
        frame.window_node(
            window, layers, notice and frame.notice_node(notice, layers[0], Layout(words, zoom))
        ),
        scale,
        view.title.render(words),
        language.code(preferences.language),
        view.stamp,
        utterance,
        view.dropped if view.dropped and device.allows(view.dropped) else None,
        view.awake or filming,
        view.your_turn,
        filming,
        preferences.reduce_motion,
    )
