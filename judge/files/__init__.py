"""Reading and writing files as people really save them: encodings, YAML, archives."""
