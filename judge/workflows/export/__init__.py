"""Writing a problem for another tool."""
