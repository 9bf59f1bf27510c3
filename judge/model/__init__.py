"""Frozen types, verdicts and errors. Standard library only."""
