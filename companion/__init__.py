"""The games: rules, records and the journal. No Kivy and no OpenCV."""
