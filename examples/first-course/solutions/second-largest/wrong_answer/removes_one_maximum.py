def second_largest(a):
    a.remove(max(a))
    return max(a)
