"""Paints a node into an image, off the screen."""

from dataclasses import replace

from kivy.graphics import ClearBuffers, ClearColor, Fbo
from kivy.utils import get_color_from_hex
from PIL import Image

from ui.app.sprites import SceneLook, Sprite
from ui.view.drawing.scene import Node
from ui.view.theme import COLOURS


def snapshot(node: Node, k: float) -> Image.Image:
    """Returns the node at rest, with `k` pixels for each point."""
    size, sprite = (round(node.width * k), round(node.height * k)), Sprite()
    buffer = Fbo(size=size, with_stencilbuffer=True)
    with buffer:
        ClearColor(*get_color_from_hex(COLOURS["ground"]))
        ClearBuffers()
    sprite.show(replace(node, x=0, y=0), SceneLook(k, True, {}))
    buffer.add(sprite.canvas)
    buffer.draw()
    return Image.frombytes("RGBA", size, buffer.pixels).convert("RGB")
