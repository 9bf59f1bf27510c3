/* Counts the nearest cells in one byte, so a tie of 257 looks like no tie. */
#include <stdio.h>
#include <stdlib.h>

static int n, grid[200][200], gap[200][200], value[200][200];
static unsigned char count[200][200];

int main(void) {
    scanf("%d", &n);
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) scanf("%d", &grid[r][c]), gap[r][c] = 1000;
        for (int x = 0; x < n; x++)
            for (int c = 0; c < n && grid[r][x]; c++) {
                if (abs(c - x) < gap[r][c]) gap[r][c] = abs(c - x), count[r][c] = 0, value[r][c] = grid[r][x];
                if (abs(c - x) == gap[r][c]) count[r][c]++;
            }
    }
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            int best = 1000, answer = 0;
            unsigned char ties = 0;
            for (int y = 0; y < n; y++) {
                int distance = gap[y][c] + abs(y - r);
                if (distance < best) best = distance, ties = 0, answer = value[y][c];
                if (distance == best) ties += count[y][c];
            }
            printf("%d%c", ties == 1 ? answer : 0, c + 1 < n ? ' ' : '\n');
        }
    return 0;
}
