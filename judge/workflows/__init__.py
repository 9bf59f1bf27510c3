"""The long tasks: check, stress, audit and grading a class."""
