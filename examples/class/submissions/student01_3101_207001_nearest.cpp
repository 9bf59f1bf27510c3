// Flood outward from every non-zero cell, remembering where each wave started.
#include <iostream>
#include <queue>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    const int tied = n * n;
    std::vector<int> grid(n * n + 1), origin(n * n), distance(n * n, -1);
    std::queue<int> waiting;
    for (int i = 0; i < n * n; i++) {
        std::cin >> grid[i];
        origin[i] = grid[i] ? i : tied;
        if (grid[i]) distance[i] = 0, waiting.push(i);
    }
    const int moves[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    for (; !waiting.empty(); waiting.pop()) {
        int here = waiting.front();
        for (auto [down, right] : moves) {
            int row = here / n + down, column = here % n + right, next = row * n + column;
            if (row < 0 || row >= n || column < 0 || column >= n) continue;
            if (distance[next] < 0) {
                distance[next] = distance[here] + 1;
                origin[next] = origin[here];
                waiting.push(next);
            } else if (distance[next] > distance[here] && origin[next] != origin[here]) {
                origin[next] = tied;
            }
        }
    }
    for (int i = 0; i < n * n; i++) std::cout << grid[origin[i]] << ((i + 1) % n ? ' ' : '\n');
}
