"""Lays a view out for one device, as a Scene: a tree of placed shapes, texts, pictures and fields.

The app and the page only paint a Scene, so a screen is arranged, and its fit is tested, once.
"""
