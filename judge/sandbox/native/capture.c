/* A program's streams: its input as a sealed file, its output through pipes, and the reply that holds it.
 *
 * Large data lives in memory files, never in the launcher: a child's ru_maxrss starts from our own peak. */
#include "launcher.h"

#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/uio.h>

enum { CHUNK_BYTES = 65536 };

static char chunk[CHUNK_BYTES]; /* the latest of stdout; what came before it is in the spool */
static size_t chunk_bytes;
static int spool = -1;
static int64_t spool_bytes;

static char stderr_head[KEPT_STDERR_BYTES], stderr_ring[KEPT_STDERR_BYTES];
static int64_t stderr_total;
static int stderr_spool = -1; /* holds all of stderr where that is asked for, in place of the head and the ring */
static int64_t stderr_spool_bytes;

int memory_file(const char *name) {
    int fd = unfiltered(SYS_memfd_create, (long)name, MFD_CLOEXEC | MFD_ALLOW_SEALING, 0, 0);
    must(fd >= 0, "make a file in memory");
    return fd;
}

/* Before Linux 6.7, a sealed file can be mapped MAP_SHARED only through a read-only descriptor. */
int reopened_for_reading(int fd) {
    char path[32];
    snprintf(path, sizeof path, "self/fd/%d", fd);
    int reader = open(path, O_RDONLY | O_CLOEXEC);
    must(reader >= 0, "reopen the program's input");
    return reader;
}

/* Returns false if the judge has gone. */
bool receive_into(int fd, int64_t size) {
    for (size_t part; size; size -= part) {
        part = SMALLER(size, CHUNK_BYTES);
        if (!receive(chunk, part)) return false;
        must(write_all(fd, chunk, part), "store the program's input");
    }
    return true;
}

/* Returns -1 if the judge has gone. The seals hold even when /proc/self/fd/0 is opened for writing. */
int receive_stdin(int64_t size) {
    int fd = memory_file("stdin");
    if (!receive_into(fd, size)) return -1;
    must(!fcntl(fd, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL), "seal the input");
    int reader = reopened_for_reading(fd);
    close(fd);
    return reader;
}

/* Returns the end for the launcher, which never blocks. */
int open_pipe(int *program_end) {
    int ends[2];
    must(!pipe2(ends, O_CLOEXEC) && !fcntl(ends[0], F_SETFL, O_NONBLOCK), "make a pipe");
    *program_end = ends[1];
    return ends[0];
}

ssize_t collect_stdout(int fd) {
    if (chunk_bytes == CHUNK_BYTES) {
        if (spool < 0) {
            spool = memory_file("stdout");
            unfiltered(SYS_fcntl, fd, F_SETPIPE_SZ, 4 * CHUNK_BYTES, 0); /* fewer stalls, if granted */
        }
        must(write_all(spool, chunk, chunk_bytes), "store the program's output");
        spool_bytes += chunk_bytes;
        chunk_bytes = 0;
    }
    ssize_t size = read(fd, chunk + chunk_bytes, CHUNK_BYTES - chunk_bytes);
    chunk_bytes += LARGER(size, 0);
    return size;
}

ssize_t collect_stderr(int fd) {
    size_t at = stderr_total % KEPT_STDERR_BYTES;
    char *kept = stderr_total < KEPT_STDERR_BYTES ? stderr_head : stderr_ring;
    ssize_t size = read(fd, kept + at, KEPT_STDERR_BYTES - at);
    stderr_total += LARGER(size, 0);
    return size;
}

ssize_t collect_whole_stderr(int fd) {
    ssize_t size = read(fd, stderr_ring, KEPT_STDERR_BYTES);
    if (size <= 0) return size;
    if (stderr_spool < 0) stderr_spool = memory_file("stderr");
    must(write_all(stderr_spool, stderr_ring, size), "store the program's output");
    stderr_spool_bytes += size;
    return size;
}

int64_t collected_bytes(void) { return spool_bytes + chunk_bytes + stderr_total + stderr_spool_bytes; }

static bool send_file(int fd, int64_t size) {
    for (off_t done = 0; done < size;)
        if (sendfile(JUDGE, fd, &done, size - done) <= 0) return false;
    return true;
}

/* Sends the reply with what was collected, and forgets that. `note` follows stderr. */
bool send_reply(struct reply *reply, const char *note) {
    bool is_cut = stderr_total > 2 * KEPT_STDERR_BYTES, has_tail = stderr_total > KEPT_STDERR_BYTES;
    size_t turn = stderr_total % KEPT_STDERR_BYTES;
    bool ring_is_full = stderr_total >= 2 * KEPT_STDERR_BYTES;
    const char *gap = is_cut ? "\n[...]\n" : "";
    struct iovec parts[] = {
        {reply, sizeof *reply},
        {stderr_head, SMALLER(stderr_total, KEPT_STDERR_BYTES)},
        {(char *)gap, strlen(gap)},
        {stderr_ring + turn, ring_is_full ? KEPT_STDERR_BYTES - turn : 0},
        {stderr_ring, has_tail ? turn : 0},
        {(char *)note, strlen(note)},
        {chunk, spool < 0 ? chunk_bytes : 0},
    };
    for (size_t at = 1; at < COUNT(parts) - 1; at++) reply->stderr_bytes += parts[at].iov_len;
    ssize_t size = sizeof *reply + reply->stderr_bytes + parts[COUNT(parts) - 1].iov_len;
    reply->stderr_bytes += stderr_spool_bytes;
    reply->stdout_bytes = spool_bytes + chunk_bytes;

    bool sent = true;
    if (stderr_spool >= 0) {
        sent = write_all(JUDGE, (char *)reply, sizeof *reply) && send_file(stderr_spool, stderr_spool_bytes);
        close(stderr_spool);
        parts[0].iov_len = 0;
        size -= sizeof *reply;
    }
    /* The socket blocks and no signal has a handler, so only a judge that has gone cuts a write short. */
    sent = sent && writev(JUDGE, parts, COUNT(parts)) == size;
    if (spool >= 0) {
        sent = sent && send_file(spool, spool_bytes) && write_all(JUDGE, chunk, chunk_bytes);
        close(spool);
    }
    spool = stderr_spool = -1;
    spool_bytes = stderr_spool_bytes = stderr_total = chunk_bytes = 0;
    return sent;
}
