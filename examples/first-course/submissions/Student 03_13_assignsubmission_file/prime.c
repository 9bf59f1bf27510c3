#include <stdio.h>

int main(void) {
    int n, count = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1; i <= n; i++)
        if (n % i == 0) count++;
    printf(count == 2 ? "Yes\n" : "No\n");
    return 0;
}
