"""Measuring how strong a problem's tests are, and closing their holes."""
