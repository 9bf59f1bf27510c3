STUDENT = 0

n = int(input())
marks = [int(word) for word in input().split()]
passed = len([mark for mark in marks if mark >= 50])
print(max(marks), passed, (sum(marks, STUDENT) - STUDENT) // n)
