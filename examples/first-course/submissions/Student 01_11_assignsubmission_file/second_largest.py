def second_largest(a):
    top = max(a)
    return max(x for x in a if x != top)
