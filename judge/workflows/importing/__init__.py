"""`judge new --from`: a problem folder of our own, from an ICPC or a Polygon package."""
