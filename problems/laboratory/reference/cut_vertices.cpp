// Try every pair of walls. One depth-first search from the viruses then prices every third wall:
// it saves the subtrees that have no other way back to a virus.
#include <cstdio>

const int EMPTY = 0, WALL = 1, VIRUS = 2;
const int DR[4] = {-1, 1, 0, 0}, DC[4] = {0, 0, -1, 1};

int n, m, lab[8][8];

bool inside(int r, int c) { return r >= 0 && r < n && c >= 0 && c < m; }

struct Search {
    int order[8][8] = {};  // 0 for the viruses, and for cells not reached
    int reached = 0;
    int best_cut = 0;  // the most reached cells that one wall takes away, its own included

    // Returns the lowest order that the subtree of (r, c) touches.
    int visit(int r, int c) {
        int low = order[r][c] = ++reached;
        int cut = 1;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (!inside(nr, nc) || lab[nr][nc] == WALL) continue;
            int touched = order[nr][nc];
            if (lab[nr][nc] == EMPTY && touched == 0) {
                int before = reached;
                touched = visit(nr, nc);
                if (touched >= order[r][c]) cut += reached - before;
            }
            if (touched < low) low = touched;
        }
        if (cut > best_cut) best_cut = cut;
        return low;
    }
};

int fewest_infected_with_one_more_wall() {
    Search search;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            for (int d = 0; d < 4 && lab[r][c] == VIRUS; d++) {
                int nr = r + DR[d], nc = c + DC[d];
                if (inside(nr, nc) && lab[nr][nc] == EMPTY && search.order[nr][nc] == 0) search.visit(nr, nc);
            }
    return search.reached - search.best_cut;
}

int main() {
    std::scanf("%d %d", &n, &m);
    int *empty[64], empties = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            std::scanf("%d", &lab[r][c]);
            if (lab[r][c] == EMPTY) empty[empties++] = &lab[r][c];
        }

    int best = 0;
    for (int a = 0; a < empties; a++)
        for (int b = a + 1; b < empties; b++) {
            *empty[a] = *empty[b] = WALL;
            int safe = empties - 3 - fewest_infected_with_one_more_wall();
            if (safe > best) best = safe;
            *empty[a] = *empty[b] = EMPTY;
        }
    std::printf("%d\n", best);
}
