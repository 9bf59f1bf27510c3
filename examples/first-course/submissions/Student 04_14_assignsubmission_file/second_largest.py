def second_largest(a):
    rest = [x for x in a if x < max(a)]
    print(max(rest))
