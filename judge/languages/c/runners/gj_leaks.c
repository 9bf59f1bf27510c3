/* Reports memory that a student's code allocated and never freed, with the line that allocated it.
 *
 * LeakSanitizer needs ptrace, which no sandbox allows. This keeps a table of the live blocks through
 * AddressSanitizer's hooks instead. Without that sanitizer it does nothing. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define WEAK __attribute__((weak))
WEAK int __sanitizer_install_malloc_and_free_hooks(void (*)(const void *, size_t), void (*)(const void *));
WEAK size_t __sanitizer_get_allocated_size(const void *block);
WEAK void __sanitizer_symbolize_pc(void *place, const char *format, char *text, size_t size);
WEAK size_t __asan_get_alloc_stack(const void *block, void **frames, size_t most, int *thread);
extern char __executable_start, etext;

enum { MAX_FRAMES = 16, MAX_PLACES = 4096, LEAK_STATUS = 23 };

/* An open hash table. It holds only pointers, since the sanitizer knows the rest. */
static const void **table;
static size_t room, count;
static char lock, is_reporting, main_has_returned;

static size_t home_of(const void *block) { return ((uintptr_t)block * 0x9e3779b97f4a7c15u >> 20) & (room - 1); }

static size_t place_of(const void *block) {
    size_t at = home_of(block);
    while (table[at] && table[at] != block) at = (at + 1) & (room - 1);
    return at;
}

static void grow(void) {
    const void **old = table;
    size_t old_room = room;
    room = room ? 2 * room : 4096;
    table = mmap(NULL, room * sizeof *table, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (size_t at = 0; at < old_room; at++)
        if (old[at]) table[place_of(old[at])] = old[at];
    if (old) munmap(old, old_room * sizeof *table);
}

static void on_allocation(const void *block, size_t size) {
    if (is_reporting || !block) return;
    while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) {}
    if (2 * ++count > room) grow();
    table[place_of(block)] = block;
    __atomic_clear(&lock, __ATOMIC_RELEASE);
}

void gj_forget(const void *block) {
    if (is_reporting || !block || !table) return;
    while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) {}
    size_t hole = place_of(block);
    count -= table[hole] != NULL;
    /* Later entries move up, so that no search stops early at the hole. */
    for (size_t at = hole; table[hole] && table[at = (at + 1) & (room - 1)];) {
        if (((at - home_of(table[at])) & (room - 1)) >= ((at - hole) & (room - 1))) {
            table[hole] = table[at];
            hole = at;
        }
    }
    table[hole] = NULL;
    __atomic_clear(&lock, __ATOMIC_RELEASE);
}

__attribute__((constructor(101))) static void start(void) {
    if (__sanitizer_install_malloc_and_free_hooks) __sanitizer_install_malloc_and_free_hooks(on_allocation, gj_forget);
}

int __real_main(int, char **, char **);

int __wrap_main(int count, char **arguments, char **environment) {
    int status = __real_main(count, arguments, environment);
    main_has_returned = 1;
    return status;
}

static int is_in_program(void *place) { return (char *)place >= &__executable_start && (char *)place < &etext; }

/* GJ_STUDENTS_FILES has a line `/NAME:` for each. */
static int is_students(const char *source) {
    const char *slash = strrchr(source, '/'), *name = slash ? slash + 1 : source, *files = getenv("GJ_STUDENTS_FILES");
    char wanted[300];
    snprintf(wanted, sizeof wanted, "/%.*s:\n", (int)strcspn(name, ":"), name);
    return files && strstr(files, wanted);
}

/* Says whether the student's code asked for a block, and if so where.
 *
 * A C++ container's block belongs to the first caller outside the library's headers. After `exit`, the
 * containers of the running functions are never destroyed, so those do not count then. */
static int find_students_line(void **frames, size_t depth, char *line, size_t size) {
    for (size_t at = 1; at < depth && is_in_program(frames[at]); at++) {
        char sources[4096] = "";
        __sanitizer_symbolize_pc(frames[at], "%s:%l", sources, sizeof sources);
        for (char *source = sources; *source; source += strlen(source) + 1) { /* one for each inlined call */
            if (!strstr(source, "/include/c++/")) {
                snprintf(line, size, "%s", source);
                return is_students(source);
            }
            if (!main_has_returned) return 0;
        }
    }
    return 0;
}

/* It runs after the program's own destructors and `atexit` functions. */
__attribute__((destructor(101))) static void report(void) {
    static struct place { uintptr_t hash; size_t bytes; char line[256]; int is_students; } places[MAX_PLACES];
    struct place *worst = NULL;
    size_t known = 0, bytes = 0, blocks = 0;
    is_reporting = 1;
    for (size_t at = 0; at < room; at++) {
        void *frames[MAX_FRAMES];
        int thread;
        size_t depth = table[at] ? __asan_get_alloc_stack(table[at], frames, MAX_FRAMES, &thread) : 0;
        if (depth < 2 || !is_in_program(frames[1])) continue; /* the C library keeps buffers of its own */
        uintptr_t hash = 0;
        for (size_t frame = 1; frame < depth && frame < 8; frame++) hash = hash * 1000003 + (uintptr_t)frames[frame];
        struct place *place = places;
        while (place < places + known && place->hash != hash) place++;
        if (place == places + MAX_PLACES) continue;
        if (place == places + known) {
            places[known++].hash = hash;
            place->is_students = find_students_line(frames, depth, place->line, sizeof place->line);
        }
        if (!place->is_students) continue;
        size_t size = __sanitizer_get_allocated_size(table[at]);
        place->bytes += size;
        bytes += size;
        blocks++;
        if (!worst || place->bytes > worst->bytes || (place->bytes == worst->bytes && strcmp(place->line, worst->line) < 0)) worst = place;
    }
    if (!worst) return;
    fflush(NULL);
    fprintf(stderr, "\nERROR: leak of %zu bytes in %zu blocks\n    #0 allocated at %s\n", bytes, blocks, worst->line);
    _exit(LEAK_STATUS);
}
