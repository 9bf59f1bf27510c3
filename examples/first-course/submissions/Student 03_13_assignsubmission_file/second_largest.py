def second_largest(numbers):
    # leave out the biggest
    biggest = max(numbers)
    return max(n for n in numbers if n != biggest)
