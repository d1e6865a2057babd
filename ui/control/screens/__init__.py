"""Every screen's state and commands, with a module or a folder for each subject.

A screen's blocks are in `ui.view`. Each module registers the commands that it handles, so all of
them are imported before a device is connected.
"""
