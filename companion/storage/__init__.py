"""The journal as a file: its tables, its copies, and what is done when it is damaged."""
