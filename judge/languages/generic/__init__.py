"""What serves a language that has no folder, or whose folder lacks a part."""
