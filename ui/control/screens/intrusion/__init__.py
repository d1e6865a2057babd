"""The screens around a run of Intrusion: the library, the editor, set-up and the GM's screen."""
