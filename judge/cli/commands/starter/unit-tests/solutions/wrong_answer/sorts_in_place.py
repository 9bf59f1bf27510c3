import statistics


def median(values: list[float]) -> float:
    values.sort()
    return statistics.median(values)
