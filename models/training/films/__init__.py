"""Films of whole games with their ground truth, for testing how the table is followed."""
