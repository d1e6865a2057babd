"""Measures how well filmed games are followed: `python -m benchmarks.following --help`."""
