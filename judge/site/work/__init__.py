"""A submission's way from the receipt, through the queue, to its result."""
