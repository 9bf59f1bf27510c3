"""Looking for inputs that fail a program, and minimising them."""
