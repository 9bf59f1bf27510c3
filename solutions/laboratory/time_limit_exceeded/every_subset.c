/* Visits all 2^62 subsets of the empty cells, and only then asks whether a subset has three. */
#include <stdio.h>
#include <string.h>

static int n, m, lab[64], copy[64];

static void spread(int r, int c) {
    if (r < 0 || r >= n || c < 0 || c >= m || copy[r * m + c] == 1) return;
    copy[r * m + c] = 1;
    spread(r - 1, c), spread(r + 1, c), spread(r, c - 1), spread(r, c + 1);
}

static int choose(int cell, int walls) {
    if (cell == n * m) {
        if (walls != 3) return 0;
        int safe = 0;
        memcpy(copy, lab, sizeof lab);
        for (int i = 0; i < n * m; i++)
            if (lab[i] == 2) spread(i / m, i % m);
        for (int i = 0; i < n * m; i++) safe += copy[i] == 0;
        return safe;
    }
    int without = choose(cell + 1, walls);
    if (lab[cell] != 0) return without;
    lab[cell] = 1;
    int with = choose(cell + 1, walls + 1);
    lab[cell] = 0;
    return with > without ? with : without;
}

int main(void) {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n * m; i++) scanf("%d", &lab[i]);
    printf("%d\n", choose(0, 0));
    return 0;
}
