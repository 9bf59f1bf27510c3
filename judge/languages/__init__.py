"""Languages as data, their toolchains, and turning files into a program."""
