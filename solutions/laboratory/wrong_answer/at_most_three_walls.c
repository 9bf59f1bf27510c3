/* Builds fewer than three walls when that saves more cells. */
#include <stdio.h>
#include <string.h>

static int n, m, lab[8][8], copy[8][8];

static void spread(int r, int c) {
    if (r < 0 || r >= n || c < 0 || c >= m || copy[r][c] == 1) return;
    copy[r][c] = 1;
    spread(r - 1, c), spread(r + 1, c), spread(r, c - 1), spread(r, c + 1);
}

static int count_safe(void) {
    int safe = 0;
    memcpy(copy, lab, sizeof lab);
    for (int cell = 0; cell < n * m; cell++)
        if (lab[cell / m][cell % m] == 2) spread(cell / m, cell % m);
    for (int cell = 0; cell < n * m; cell++) safe += copy[cell / m][cell % m] == 0;
    return safe;
}

static int build(int from, int walls) {
    if (walls == 0) return count_safe();
    int best = count_safe();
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
