"""problem.yaml: loading it, and reading and writing the inputs that it describes."""
