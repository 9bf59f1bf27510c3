/* Looks at the four neighbours of each zero. */
#include <stdio.h>

int a[202][202];

int main(void) {
    int n;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) scanf("%d", &a[i][j]);
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) {
            int count = !!a[i - 1][j] + !!a[i + 1][j] + !!a[i][j - 1] + !!a[i][j + 1];
            int sum = a[i - 1][j] + a[i + 1][j] + a[i][j - 1] + a[i][j + 1];
            printf("%d%c", a[i][j] ? a[i][j] : count == 1 ? sum : 0, j < n ? ' ' : '\n');
        }
}
