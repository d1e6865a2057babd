"""Choosing and setting up the camera, and teaching the reader one's dice."""
