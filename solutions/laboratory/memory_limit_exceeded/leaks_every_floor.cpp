// Allocates a floor far larger than needed for every choice of walls, and never frees one.
#include <cstdio>

struct Floor {
    int cell[100][100];
};

int n, m, best;
Floor lab, *current;

void spread(int r, int c) {
    if (r < 0 || r >= n || c < 0 || c >= m || current->cell[r][c] == 1) return;
    current->cell[r][c] = 1;
    spread(r - 1, c), spread(r + 1, c), spread(r, c - 1), spread(r, c + 1);
}

void build(int from, int walls) {
    if (walls == 0) {
        current = new Floor(lab);
        int safe = 0;
        for (int i = 0; i < n * m; i++)
            if (lab.cell[i / m][i % m] == 2) spread(i / m, i % m);
        for (int i = 0; i < n * m; i++) safe += current->cell[i / m][i % m] == 0;
        if (safe > best) best = safe;
        return;
    }
    for (int i = from; i < n * m; i++) {
        if (lab.cell[i / m][i % m] != 0) continue;
        lab.cell[i / m][i % m] = 1;
        build(i + 1, walls - 1);
        lab.cell[i / m][i % m] = 0;
    }
}

int main() {
    std::scanf("%d %d", &n, &m);
    for (int i = 0; i < n * m; i++) std::scanf("%d", &lab.cell[i / m][i % m]);
    build(0, 3);
    std::printf("%d\n", best);
}
