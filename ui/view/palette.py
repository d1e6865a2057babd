"""The one set of colours."""

PALETTE = {
    "night": "#070a14",
    "panel": "#111830",
    "edge": "#34426e",
    "text": "#eef4ff",
    "dim": "#a3b2d4",
    "cyan": "#22e6ff",
    "pink": "#ff4fb0",
    "green": "#3dffa8",
    "amber": "#ffc53d",
    "red": "#ff6473",
}
