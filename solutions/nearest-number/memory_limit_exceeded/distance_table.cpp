// Stores the distance from every cell to every non-zero cell: gigabytes on a large, dense grid.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main() {
    int n;
    std::scanf("%d", &n);
    std::vector<int> grid(n * n), sources;
    for (int cell = 0; cell < n * n; cell++) {
        std::scanf("%d", &grid[cell]);
        if (grid[cell]) sources.push_back(cell);
    }
    std::vector<std::vector<int>> table(n * n, std::vector<int>(sources.size()));
    for (int cell = 0; cell < n * n; cell++)
        for (size_t i = 0; i < sources.size(); i++)
            table[cell][i] = std::abs(cell / n - sources[i] / n) + std::abs(cell % n - sources[i] % n);

    for (int cell = 0; cell < n * n; cell++) {
        int best = 2 * n, value = 0;
        for (size_t i = 0; i < sources.size(); i++) {
            if (table[cell][i] == best) value = 0;
            if (table[cell][i] < best) best = table[cell][i], value = grid[sources[i]];
        }
        std::printf("%d%c", value, (cell + 1) % n ? ' ' : '\n');
    }
}
