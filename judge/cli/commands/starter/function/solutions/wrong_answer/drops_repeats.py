def top_k(a: list[int], k: int) -> list[int]:
    return sorted(set(a), reverse=True)[:k]
