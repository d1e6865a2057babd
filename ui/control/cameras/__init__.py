"""Where dice come from: cameras, photos and the demo, and the reading of them."""
