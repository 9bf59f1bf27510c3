"""The kinds of field that a spec describes an input with, one to a file."""
