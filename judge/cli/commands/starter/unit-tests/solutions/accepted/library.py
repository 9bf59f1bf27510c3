import statistics


def median(values: list[float]) -> float:
    return statistics.median(values)
