"""The screens about the camera: its picture, its set-up, teaching and the action card."""
