"""What people see and type: the command, the shared view of a game, and the app."""
