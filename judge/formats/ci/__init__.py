"""Results in the formats of CI services."""
