/* Rounds the mean to the nearest integer instead of down. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const int DR[4] = {-1, 1, 0, 0}, DC[4] = {0, 0, -1, 1};
static int n, low, high, people[50][50], rows[2500], columns[2500];
static char seen[50][50];

/* Evens out the union of one country, and returns its size. */
static int unite(int row, int column) {
    int size = 1;
    int total = 0;
    rows[0] = row, columns[0] = column, seen[row][column] = 1;
    for (int i = 0; i < size; i++) {
        int here = people[rows[i]][columns[i]];
        total += here;
        for (int d = 0; d < 4; d++) {
            int r = rows[i] + DR[d], c = columns[i] + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= n || seen[r][c]) continue;
            int gap = abs(people[r][c] - here);
            if (gap < low || gap > high) continue;
            seen[r][c] = 1;
            rows[size] = r, columns[size++] = c;
        }
    }
    for (int i = 0; i < size; i++) people[rows[i]][columns[i]] = (total + size / 2) / size;
    return size;
}

static int move_people(void) {
    int moved = 0;
    memset(seen, 0, sizeof seen);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            if (!seen[r][c] && unite(r, c) > 1) moved = 1;
    return moved;
}

int main(void) {
    int days = 0;
    scanf("%d %d %d", &n, &low, &high);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &people[r][c]);
    while (days < 2000 && move_people()) days++;
    printf("%d\n", days);
    return 0;
}
