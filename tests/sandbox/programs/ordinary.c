/* Things that honest or merely buggy programs do. The first argument picks one; the second is its size. */
#define _GNU_SOURCE
#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define DOES(what) if (!strcmp(argv[1], #what))

static long descend(long depth) {
    volatile char frame[64] = {1};
    return depth ? descend(depth - 1) + frame[0] : 0;
}

static void *greet(void *unused) { return puts("thread"), unused; }

static void touch(long mebibytes) {
    volatile char *memory = malloc(mebibytes << 20);
    for (long at = 0; at < mebibytes << 20; at += 4096) memory[at] = 1;
}

int main(int argc, char **argv) {
    long size = argc > 2 ? atol(argv[2]) : 0;
    DOES(exit) return size;
    DOES(assert) assert(size);
    DOES(touch) touch(size);
    DOES(descend) printf("%ld\n", descend(size));
    DOES(sleep) usleep(size * 1000);
    DOES(burn) while (clock() < size * (CLOCKS_PER_SEC / 1000)) {}
    DOES(copy) {
        FILE *in = fopen("/dev/stdin", "r"), *out = fopen("/dev/stdout", "w");
        for (int byte; (byte = getc(in)) != EOF;) putc(byte, out);
    }
    DOES(map) {
        struct stat status;
        fstat(0, &status);
        fwrite(mmap(0, status.st_size, PROT_READ, MAP_SHARED, 0, 0), 1, status.st_size, stdout);
    }
    DOES(complain) {
        setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
        for (long line = 0; line < size; line++) fprintf(stderr, "%07ld\n", line);
    }
    DOES(thread) {
        pthread_t thread;
        return pthread_create(&thread, NULL, greet, NULL) || pthread_join(thread, NULL);
    }
    DOES(fork) {
        if (fork() < 0) return 1;
        sleep(20);
    }
    DOES(leave_child) if (!fork()) sleep(20);
    DOES(share) { /* four processes, one copy of the memory */
        touch(size);
        fork(), fork();
        usleep(100000);
        while (wait(NULL) > 0) {}
    }
    DOES(answer) {
        for (long number; scanf("%ld", &number) == 1; fflush(stdout)) printf("%ld\n", number + 1);
    }
    DOES(close_stdout) close(1), getchar();
    DOES(announce) { /* says that it runs, with `size` children */
        while (size-- && fork()) {}
        write(1, "!", 1);
        sleep(20);
    }
    return 0;
}
