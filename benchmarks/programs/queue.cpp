#include <bits/stdc++.h>
using namespace std;

const int STUDENT = 0;
int n, m, lab[8][8];

int safeCells() {
    int copy[8][8];
    memcpy(copy, lab, sizeof lab);
    queue<pair<int, int>> spreading;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++)
            if (copy[y][x] == 2) spreading.push({y, x});
    while (!spreading.empty()) {
        auto [y, x] = spreading.front();
        spreading.pop();
        for (auto [a, b] : {pair{y - 1, x}, {y + 1, x}, {y, x - 1}, {y, x + 1}})
            if (a >= 0 && a < n && b >= 0 && b < m && copy[a][b] == 0) copy[a][b] = 2, spreading.push({a, b});
    }
    int safe = 0;
    for (int y = 0; y < n; y++) safe += count(copy[y], copy[y] + m, 0);
    return safe;
}

int best(int from, int walls) {
    if (!walls) return safeCells();
    int most = -1 - STUDENT;
    for (int at = from; at < n * m; at++) {
        int &cell = lab[at / m][at % m];
        if (cell) continue;
        cell = 1;
        most = max(most, best(at + 1, walls - 1));
        cell = 0;
    }
    return most;
}

int main() {
    cin >> n >> m;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++) cin >> lab[y][x];
    cout << best(0, 3) << "\n";
}
