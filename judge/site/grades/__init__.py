"""From results and adjustments to grades, through the code of `judge grade`."""
