"""One module for each command, with its `configure` and `run`."""
