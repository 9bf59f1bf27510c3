def second_largest(a):
    best = second = 0
    for x in a:
        if x > best:
            best, second = x, best
        elif best > x > second:
            second = x
    return second
