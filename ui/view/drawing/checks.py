"""Finds what is wrong with a laid-out screen: what is cut off, too small to tap, or hard to read."""

from collections import Counter
from collections.abc import Iterator

from ui.view.drawing.scene import Figure, Lines, Node
from ui.view.theme import TARGET

LEAST_CONTRAST = 4.5
SLACK = 1.0  # points


def _luminance(colour: str) -> float:
    channels = (value / 255 for value in bytes.fromhex(colour[1:]))
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


def contrast(one: str, other: str) -> float:
    """Returns the contrast ratio of two colours, as WCAG defines it."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _text_faults(node: Node, text: Lines, behind: str) -> Iterator[str]:
    if text.whole and not text.may_cut:
        yield f"cut: {text.whole!r}"
    if text.text and text.size > node.height + SLACK:
        yield f"squeezed: {text.text!r}"
    words = (span for line in text.lines for span in line if not span.icon and span.text.strip())
    if any(contrast(span.colour, behind) < LEAST_CONTRAST for span in words):
        yield f"faint: {text.text!r}"


def _faults(node: Node, behind: str, may_scroll: bool) -> Iterator[str]:
    behind = node.glow or node.fill or behind
    if isinstance(node.content, Figure):
        behind = next((s.fill for s in node.content.shapes[::-1] if s.fill), behind)
    if isinstance(node.content, Lines):
        yield from _text_faults(node, node.content, behind)
    if node.control and min(node.width, node.height) < TARGET - SLACK / 2:
        yield f"small target ({node.width:.0f}x{node.height:.0f}): {node.name!r}"
    if node.control and not node.name and node.role != "backdrop":
        yield "a control has no name"
    if node.extent and not may_scroll:
        yield f"scrolls: {node.name[:40]!r}"
    for child in node.children:
        overhang = max(
            -child.x, -child.y, child.x + child.width - node.width,
            child.y + child.height - (node.extent or node.height),
        )  # fmt: skip
        # A picture's labels and targets may overhang, and so may a die's badge.
        pictured = node.children[0].role == "image" or isinstance(node.content, Figure)
        if overhang > SLACK and not pictured and child.opacity:
            yield f"overflows by {overhang:.0f}: {child.name[:60]!r}"
        if not child.inert:
            yield from _faults(child, behind, may_scroll or child.role == "dialog")


def faults(root: Node, may_scroll: bool = True) -> list[str]:
    """Returns a line for each fault of the screen or sheet in front. A sheet may always scroll."""
    keys = Counter(node.key for node, _, _ in root.placed() if node.key)
    repeated = [f"key used twice: {key!r}" for key, count in keys.items() if count > 1]
    return [*_faults(root, root.fill, may_scroll), *repeated]
