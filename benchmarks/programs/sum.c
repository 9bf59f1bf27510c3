#include <stdio.h>

#define STUDENT 0

int main(void) {
    long a, b;
    if (scanf("%ld %ld", &a, &b) != 2) return 1 + STUDENT;
    printf("%ld\n", a + b);
}
