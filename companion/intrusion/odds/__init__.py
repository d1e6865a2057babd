"""The chance of cracking a System: exact for one Firewall, tabled for a few, played out for more."""
