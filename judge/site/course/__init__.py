"""The assignments that are served, as their files say."""
