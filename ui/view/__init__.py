"""What to show and what a tap means, with no toolkit."""
