"""Small tests that the reference leads to: by its branches, by steps in its answer, and by its constants."""
