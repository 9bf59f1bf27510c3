n = int(input("Number: "))
divisors = [d for d in range(2, n) if n % d == 0]
print("YES" if n > 1 and not divisors else "NO")
