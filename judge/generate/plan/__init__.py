"""Choosing which recipes become tests. No lock file depends on it, so it is free to change."""
