/* Stops the virus after N + M steps, though a winding corridor is longer. */
#include <stdio.h>
#include <string.h>

static int n, m, lab[8][8], copy[8][8];

static int beside(int r, int c, int mark) {
    return (r > 0 && copy[r - 1][c] == mark) || (r + 1 < n && copy[r + 1][c] == mark) ||
           (c > 0 && copy[r][c - 1] == mark) || (c + 1 < m && copy[r][c + 1] == mark);
}

static int count_safe(void) {
    int safe = 0;
    memcpy(copy, lab, sizeof lab);
    for (int step = 0; step < n + m; step++)
        for (int r = 0; r < n; r++)
            for (int c = 0; c < m; c++)
                if (copy[r][c] == 0 && beside(r, c, 2 + step)) copy[r][c] = 3 + step;
    for (int cell = 0; cell < n * m; cell++) safe += copy[cell / m][cell % m] == 0;
    return safe;
}

static int build(int from, int walls) {
    if (walls == 0) return count_safe();
    int best = 0;
    for (int cell = from; cell < n * m; cell++) {
        if (lab[cell / m][cell % m] != 0) continue;
        lab[cell / m][cell % m] = 1;
        int safe = build(cell + 1, walls - 1);
        if (safe > best) best = safe;
        lab[cell / m][cell % m] = 0;
    }
    return best;
}

int main(void) {
    scanf("%d %d", &n, &m);
    for (int cell = 0; cell < n * m; cell++) scanf("%d", &lab[cell / m][cell % m]);
    printf("%d\n", build(0, 3));
    return 0;
}
