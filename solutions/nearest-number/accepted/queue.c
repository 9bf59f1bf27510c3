/* One breadth-first search from all non-zero cells. */
#include <stdio.h>

enum { MAX_CELLS = 40000, TIE = -1 };

static int n, value[MAX_CELLS], steps[MAX_CELLS], owner[MAX_CELLS], queue[MAX_CELLS], tail;

static void reach(int from, int to) {
    if (steps[to] == 0) {
        steps[to] = steps[from] + 1;
        owner[to] = owner[from];
        queue[tail++] = to;
    } else if (steps[to] == steps[from] + 1 && owner[to] != owner[from]) {
        owner[to] = TIE;
    }
}

int main(void) {
    scanf("%d", &n);
    for (int cell = 0; cell < n * n; cell++) {
        scanf("%d", &value[cell]);
        if (value[cell] != 0) {
            steps[cell] = 1;
            owner[cell] = queue[tail++] = cell;
        }
    }
    for (int head = 0; head < tail; head++) {
        int cell = queue[head];
        if (cell >= n) reach(cell, cell - n);
        if (cell + n < n * n) reach(cell, cell + n);
        if (cell % n > 0) reach(cell, cell - 1);
        if (cell % n < n - 1) reach(cell, cell + 1);
    }
    for (int cell = 0; cell < n * n; cell++)
        printf("%d%c", owner[cell] == TIE ? 0 : value[owner[cell]], cell % n < n - 1 ? ' ' : '\n');
    return 0;
}
