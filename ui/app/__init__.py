"""The Kivy app. Import `ui.app.launch` first: it configures Kivy before the window opens."""
