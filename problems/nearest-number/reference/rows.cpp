// Manhattan distance splits by axis: find the nearest cells within each row, then the best row.
#include <cstdio>

const int MAX_N = 200;
const int FAR = 1000;

struct Nearest {
    int distance = FAR;
    int value = 0;  // 0 after a tie

    void offer(int other_distance, int other_value) {
        if (other_distance < distance) {
            distance = other_distance;
            value = other_value;
        } else if (other_distance == distance) {
            value = 0;
        }
    }
};

int gap(int a, int b) { return a > b ? a - b : b - a; }

int grid[MAX_N][MAX_N];
Nearest in_row[MAX_N][MAX_N];

int main() {
    int n;
    std::scanf("%d", &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) std::scanf("%d", &grid[r][c]);

    for (int r = 0; r < n; r++)
        for (int from = 0; from < n; from++)
            if (grid[r][from] != 0)
                for (int c = 0; c < n; c++) in_row[r][c].offer(gap(c, from), grid[r][from]);

    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) {
            Nearest best;
            for (int from = 0; from < n; from++)
                best.offer(in_row[from][c].distance + gap(r, from), in_row[from][c].value);
            std::printf("%d%c", best.value, c + 1 < n ? ' ' : '\n');
        }
    }
}
