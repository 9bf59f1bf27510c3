"""Building valid inputs from a spec, and reducing failing ones."""
