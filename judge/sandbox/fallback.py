"""The launcher in Python, for machines that cannot run the C one."""
