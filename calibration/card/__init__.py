"""The printed action card: its layout, its art, and finding it in the camera's picture."""
