"""The small files beside the journal, such as the settings, and backups of all of them."""
