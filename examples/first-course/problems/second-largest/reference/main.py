def second_largest(a):
    return sorted(set(a))[-2]
