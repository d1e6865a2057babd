"""A small ray tracer for labelled pictures of dice on tables."""
