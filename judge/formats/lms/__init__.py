"""A learning management system's files: downloads, rosters and gradebooks."""
