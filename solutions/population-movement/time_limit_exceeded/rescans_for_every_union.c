/* Scans the whole grid twice for every union, even a lone country: N^4 steps a day. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int n, low, high, people[50][50], label[50][50];

static void mark(int r, int c, int from, int id) {
    if (r < 0 || r >= n || c < 0 || c >= n || label[r][c]) return;
    if (from >= 0 && (abs(people[r][c] - from) < low || abs(people[r][c] - from) > high)) return;
    label[r][c] = id;
    from = people[r][c];
    mark(r - 1, c, from, id), mark(r + 1, c, from, id), mark(r, c - 1, from, id), mark(r, c + 1, from, id);
}

static int move_people(void) {
    int unions = 0;
    memset(label, 0, sizeof label);
    for (int i = 0; i < n * n; i++)
        if (!label[i / n][i % n]) mark(i / n, i % n, -1, ++unions);
    for (int id = 1; id <= unions; id++) {
        int total = 0, size = 0;
        for (int i = 0; i < n * n; i++)
            if (label[i / n][i % n] == id) total += people[i / n][i % n], size++;
        for (int i = 0; i < n * n; i++)
            if (label[i / n][i % n] == id) people[i / n][i % n] = total / size;
    }
    return unions < n * n;
}

int main(void) {
    int days = 0;
    scanf("%d %d %d", &n, &low, &high);
    for (int i = 0; i < n * n; i++) scanf("%d", &people[i / n][i % n]);
    while (move_people()) days++;
    printf("%d\n", days);
    return 0;
}
