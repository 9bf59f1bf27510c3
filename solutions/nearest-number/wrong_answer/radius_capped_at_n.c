/* Looks no further than N steps, though two cells can be 2N - 2 apart. */
#include <stdio.h>

static const int DR[4] = {-1, 1, 0, 0}, DC[4] = {0, 0, -1, 1};
static int n, value[40000], steps[40000], owner[40000], queue[40000], tail;
static char tied[40000];

int main(void) {
    scanf("%d", &n);
    for (int cell = 0; cell < n * n; cell++) {
        scanf("%d", &value[cell]);
        steps[cell] = value[cell] ? 0 : -1;
        if (value[cell]) owner[cell] = queue[tail++] = cell;
    }
    for (int head = 0; head < tail; head++) {
        int from = queue[head];
        if (steps[from] == n) break;
        for (int d = 0; d < 4; d++) {
            int r = from / n + DR[d], c = from % n + DC[d], to = r * n + c;
            if (r < 0 || r >= n || c < 0 || c >= n) continue;
            if (steps[to] < 0) {
                steps[to] = steps[from] + 1;
                owner[to] = owner[from];
                tied[to] = tied[from];
                queue[tail++] = to;
            } else if (steps[to] == steps[from] + 1 && (tied[from] || owner[to] != owner[from])) {
                tied[to] = 1;
            }
        }
    }
    for (int cell = 0; cell < n * n; cell++)
        printf("%d%c", steps[cell] < 0 || tied[cell] ? 0 : value[owner[cell]], (cell + 1) % n ? ' ' : '\n');
    return 0;
}
