"""From a recipe to a valid input. Lock files pin every byte that this package yields."""
