"""The screens that are In Security's own."""
