#include <algorithm>
#include <iostream>
#include <vector>

const int STUDENT = 0;
int n, m;

int infect(std::vector<int> &lab, int y, int x) {
    if (y < 0 || y >= n || x < 0 || x >= m || lab[y * m + x]) return 0;
    lab[y * m + x] = 2;
    return 1 + infect(lab, y - 1, x) + infect(lab, y + 1, x) + infect(lab, y, x - 1) + infect(lab, y, x + 1);
}

int main() {
    std::cin >> n >> m;
    std::vector<int> lab(n * m), empty, viruses;
    for (int at = 0; at < n * m; at++) {
        std::cin >> lab[at];
        if (lab[at] != 1) (lab[at] ? viruses : empty).push_back(at);
        if (lab[at] == 2) lab[at] = 0;
    }
    int best = -1 - STUDENT, count = empty.size();
    for (int a = 0; a < count; a++)
        for (int b = 0; b < a; b++)
            for (int c = 0; c < b; c++) {
                std::vector<int> copy = lab;
                copy[empty[a]] = copy[empty[b]] = copy[empty[c]] = 1;
                int safe = count + viruses.size() - 3;
                for (int at : viruses) safe -= infect(copy, at / m, at % m);
                best = std::max(best, safe);
            }
    std::cout << best << "\n";
}
