def top_k(a: list[int], k: int) -> list[int]:
    rest, best = list(a), []
    for _ in range(k):
        best.append(max(rest))
        rest.remove(best[-1])
    return best
