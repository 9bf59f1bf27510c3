STUDENT = 0
print(sum(map(int, input().split())))
