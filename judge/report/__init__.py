"""Results for people to read: as pages, and as plain text."""
