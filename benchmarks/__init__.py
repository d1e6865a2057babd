"""Measurements of speed, memory and strength. Run each as `python -m benchmarks.NAME`."""
