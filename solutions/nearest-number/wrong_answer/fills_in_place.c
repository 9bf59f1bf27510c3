/* Writes each answer into the grid that it is still searching. */
#include <stdio.h>
#include <stdlib.h>

static int n, grid[200][200];

static int nearest(int r, int c) {
    for (int radius = 1; radius <= 2 * n - 2; radius++) {
        int found = 0, value = 0;
        for (int y = r > radius ? r - radius : 0; y < n && y <= r + radius; y++) {
            int side = radius - abs(y - r);
            if (c - side >= 0 && grid[y][c - side]) found++, value = grid[y][c - side];
            if (side > 0 && c + side < n && grid[y][c + side]) found++, value = grid[y][c + side];
        }
        if (found) return found == 1 ? value : 0;
    }
    return 0;
}

int main(void) {
    int any = 0;
    scanf("%d", &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &grid[r][c]), any |= grid[r][c];
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            if (any && grid[r][c] == 0) grid[r][c] = nearest(r, c);
            printf("%d%c", grid[r][c], c + 1 < n ? ' ' : '\n');
        }
    return 0;
}
