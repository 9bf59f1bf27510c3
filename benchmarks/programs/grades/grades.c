#include <stdio.h>

#define STUDENT 0

int main(void) {
    int n, mark, best = 0, passed = 0, total = STUDENT;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &mark);
        total += mark;
        passed += mark >= 50;
        if (mark > best) best = mark;
    }
    printf("%d %d %d\n", best, passed, (total - STUDENT) / n);
    return 0;
}
