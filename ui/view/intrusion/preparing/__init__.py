"""The GM's side of Intrusion: the library, its editor, setting up a run, and following runs."""
