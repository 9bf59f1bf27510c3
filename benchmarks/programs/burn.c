#include <stdio.h>
#include <stdlib.h>

/* A fixed amount of work, so that load can really make it slower. */
int main(void) {
    long rounds, unused;
    if (scanf("%ld %ld", &rounds, &unused) != 2) return 1;
    unsigned long state = 1;
    for (long round = 0; round < rounds; round++) state = (state ^ state >> 7) * 6364136223846793005UL + 1;
    printf("%ld\n", rounds + unused + (state == 0));
}
