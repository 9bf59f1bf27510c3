"""Planting faults in programs: source in, source out."""
