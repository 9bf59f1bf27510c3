// Each day, test every border and join the two sides of the open ones in a disjoint-set forest.
#include <cstdio>

const int MAX_CELLS = 2500;

int n, low, high;
int people[MAX_CELLS], parent[MAX_CELLS], total[MAX_CELLS], members[MAX_CELLS];

int find(int cell) {
    while (parent[cell] != cell) cell = parent[cell] = parent[parent[cell]];
    return cell;
}

bool join_if_open(int a, int b) {
    int gap = people[a] > people[b] ? people[a] - people[b] : people[b] - people[a];
    if (gap < low || gap > high) return false;
    a = find(a);
    b = find(b);
    if (a != b) {
        parent[b] = a;
        total[a] += total[b];
        members[a] += members[b];
    }
    return true;
}

bool move_people() {
    for (int cell = 0; cell < n * n; cell++) {
        parent[cell] = cell;
        total[cell] = people[cell];
        members[cell] = 1;
    }
    bool moved = false;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            int cell = r * n + c;
            if (c + 1 < n && join_if_open(cell, cell + 1)) moved = true;
            if (r + 1 < n && join_if_open(cell, cell + n)) moved = true;
        }
    for (int cell = 0; cell < n * n; cell++) {
        int root = find(cell);
        if (members[root] > 1) people[cell] = total[root] / members[root];
    }
    return moved;
}

int main() {
    std::scanf("%d %d %d", &n, &low, &high);
    for (int cell = 0; cell < n * n; cell++) std::scanf("%d", &people[cell]);
    int days = 0;
    while (move_people()) days++;
    std::printf("%d\n", days);
}
