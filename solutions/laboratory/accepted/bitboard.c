/* The floor is one 64-bit word, eight bits to a row; the virus spreads by shifts. */
#include <stdint.h>
#include <stdio.h>

static const uint64_t FIRST_COLUMN = 0x0101010101010101;

static uint64_t spread(uint64_t virus, uint64_t open) {
    for (;;) {
        uint64_t beside = ((virus << 1) & ~FIRST_COLUMN) | ((virus & ~FIRST_COLUMN) >> 1);
        uint64_t grown = virus | ((beside | virus << 8 | virus >> 8) & open);
        if (grown == virus) return virus;
        virus = grown;
    }
}

int main(void) {
    int n, m, cell, best = 0;
    uint64_t empty = 0, virus = 0;
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            scanf("%d", &cell);
            if (cell == 0) empty |= 1ULL << (8 * r + c);
            if (cell == 2) virus |= 1ULL << (8 * r + c);
        }
    for (uint64_t a = empty; a; a &= a - 1)
        for (uint64_t b = a & (a - 1); b; b &= b - 1)
            for (uint64_t c = b & (b - 1); c; c &= c - 1) {
                uint64_t open = empty ^ (a & -a) ^ (b & -b) ^ (c & -c);
                int safe = __builtin_popcountll(open & ~spread(virus, open));
                if (safe > best) best = safe;
            }
    printf("%d\n", best);
    return 0;
}
