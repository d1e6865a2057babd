"""The shipped weights and tables."""
