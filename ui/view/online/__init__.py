"""What is shown of the online table: its settings, the chat's messages and the overlay."""
