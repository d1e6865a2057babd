"""Who may do what: each device's role, and the terms of a run that is handed out."""
