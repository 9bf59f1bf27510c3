n = int(input())
print("YES" if all(n % d for d in range(2, n)) else "NO")
