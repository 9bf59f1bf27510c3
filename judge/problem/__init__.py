"""Finding a problem, and loading its problem.yaml and its folder."""
