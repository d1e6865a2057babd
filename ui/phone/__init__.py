"""Phones at the table: a server on the local network, and the page that it serves."""
