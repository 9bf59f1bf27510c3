"""Running jobs on one machine."""
