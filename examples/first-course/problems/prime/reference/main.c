#include <stdio.h>

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    int is_prime = n > 1;
    for (int d = 2; d * d <= n; d++)
        if (n % d == 0) is_prime = 0;
    puts(is_prime ? "YES" : "NO");
    return 0;
}
