"""Which ways a run of the reference takes, counted by probes in a copy of its source.

A compiler's or an interpreter's own coverage changes with its version. The source's conditions do not.
"""
