"""The bounds, sizes and rules of a spec: parsing, types, values and intervals."""
