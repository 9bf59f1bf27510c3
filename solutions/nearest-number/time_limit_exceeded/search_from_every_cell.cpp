// A fresh breadth-first search from every cell: N^4 steps on a nearly empty grid.
#include <cstdio>
#include <set>
#include <utility>

using Cell = std::pair<int, int>;
int n, grid[200][200];

int nearest(Cell start) {
    std::set<Cell> before, ring = {start};
    while (!ring.empty()) {
        int found = 0, value = 0;
        for (Cell cell : ring)
            if (grid[cell.first][cell.second]) found++, value = grid[cell.first][cell.second];
        if (found) return found == 1 ? value : 0;

        std::set<Cell> next;
        for (Cell cell : ring) {
            int r = cell.first, c = cell.second;
            for (Cell to : {Cell(r - 1, c), Cell(r + 1, c), Cell(r, c - 1), Cell(r, c + 1)})
                if (to.first >= 0 && to.first < n && to.second >= 0 && to.second < n && !before.count(to))
                    next.insert(to);
        }
        before = std::move(ring);
        ring = std::move(next);
    }
    return 0;
}

int main() {
    std::scanf("%d", &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) std::scanf("%d", &grid[r][c]);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) std::printf("%d%c", nearest({r, c}), c + 1 < n ? ' ' : '\n');
}
