"""Builds the page that needs no computer: static files, with the Controller in the browser."""
