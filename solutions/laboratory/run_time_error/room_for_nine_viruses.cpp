// Keeps the viruses in an array of nine, and throws on the tenth.
#include <array>
#include <cstdio>

int n, m, viruses;
std::array<int, 9> virus;
std::array<int, 64> lab, copy;

void spread(int r, int c) {
    if (r < 0 || r >= n || c < 0 || c >= m || copy[r * m + c] == 1) return;
    copy[r * m + c] = 1;
    spread(r - 1, c), spread(r + 1, c), spread(r, c - 1), spread(r, c + 1);
}

int build(int from, int walls) {
    int best = 0;
    if (walls == 0) {
        copy = lab;
        for (int i = 0; i < viruses; i++) spread(virus[i] / m, virus[i] % m);
        for (int i = 0; i < n * m; i++) best += copy[i] == 0;
        return best;
    }
    for (int i = from; i < n * m; i++) {
        if (lab[i] != 0) continue;
        lab[i] = 1;
        int safe = build(i + 1, walls - 1);
        if (safe > best) best = safe;
        lab[i] = 0;
    }
    return best;
}

int main() {
    std::scanf("%d %d", &n, &m);
    for (int i = 0; i < n * m; i++) {
        std::scanf("%d", &lab[i]);
        if (lab[i] == 2) virus.at(viruses++) = i;
    }
    std::printf("%d\n", build(0, 3));
}
