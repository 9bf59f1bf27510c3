"""Function exercises: the calls that a test makes, and the values that they return."""
