"""Running one command under limits, contained."""
