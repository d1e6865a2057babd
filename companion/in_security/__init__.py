"""In Security, a dice game by Koen Hendrix."""
