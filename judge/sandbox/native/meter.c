/* Samples a running command through /proc: CPU time, memory, files, and time kept off the CPU. */
#include "launcher.h"

#include <elf.h>

/* Sums a counter that each task keeps, so that what a task used outlives it. */
struct tally {
    struct {
        pid_t id;
        int64_t last;
    } seen[4 * MAX_THREADS];
    size_t count;
    int64_t total;
};

static struct tally cpu_tally, wait_tally;
static int64_t file_bytes;  /* as of the last walk */
static bool was_over_memory; /* in the previous sample */

static void record(struct tally *tally, pid_t id, int64_t value) {
    size_t at = 0, known = SMALLER(tally->count, COUNT(tally->seen));
    while (at < known && tally->seen[at].id != id) at++;
    if (at == known) { /* when full, the oldest makes room */
        at = tally->count++ % COUNT(tally->seen);
        tally->seen[at].id = id;
        tally->seen[at].last = 0;
    }
    tally->total += LARGER(value - tally->seen[at].last, 0);
    tally->seen[at].last = value;
}

void reset_meter(void) {
    cpu_tally.count = wait_tally.count = 0;
    cpu_tally.total = wait_tally.total = file_bytes = 0;
    was_over_memory = false;
}

static pid_t next_id(DIR *folder) {
    for (struct dirent *entry; folder && (entry = readdir(folder));)
        if (atoi(entry->d_name) > 0) return atoi(entry->d_name);
    if (folder) closedir(folder);
    return 0;
}

/* The text stays valid until the next call. It is empty if the task has gone. */
static const char *proc_file(pid_t task, const char *name) {
    static char text[8192];
    char path[64];
    snprintf(path, sizeof path, "%d/%s", task, name);
    read_text(path, text, sizeof text);
    return text;
}

static int64_t field(const char *text, const char *label) {
    const char *found = strstr(text, label);
    return found ? atoll(found + strlen(label)) : 0;
}

static DIR *threads_of(pid_t process) {
    char path[64];
    snprintf(path, sizeof path, "%d/task", process);
    return opendir(path);
}

static int64_t resident_bytes(const char *status) {
    return 1024 * (field(status, "\nVmRSS:") + field(status, "\nVmSwap:"));
}

struct process {
    pid_t task; /* a thread that is alive: once the first has exited, /proc/PID shows no memory */
    int64_t threads, resident_bytes, table_bytes;
};

static struct process inspect(pid_t id) {
    const char *status = proc_file(id, "status");
    struct process process = {.task = id, .threads = field(status, "\nThreads:")};
    if (process.threads > 1 && !resident_bytes(status)) {
        DIR *threads = threads_of(id);
        for (pid_t thread; (thread = next_id(threads));)
            if (!resident_bytes(status)) status = proc_file(process.task = thread, "status");
    }
    process.resident_bytes = resident_bytes(status);
    /* Reading untouched memory grows page tables alone. Those that honest use needs are not charged. */
    int64_t honest_bytes = process.resident_bytes / 64 + (1 << 20);
    process.table_bytes = LARGER(1024 * field(status, "\nVmPTE:") - honest_bytes, 0);
    return process;
}

static int64_t own_cpu_us(pid_t process) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) || clock_gettime(clock, &used)) return 0;
    return used.tv_sec * 1000000LL + used.tv_nsec / 1000;
}

/* Counts from now, for a process that has run before. */
void continue_meter(pid_t leader) {
    reset_meter();
    record(&cpu_tally, leader, own_cpu_us(leader));
    cpu_tally.total = 0;
}

/* The process's time and that of the children it has waited for, in coarse ticks. */
static int64_t family_cpu_us(pid_t process) {
    long long own[2], reaped[2];
    const char *after_name = strrchr(proc_file(process, "stat"), ')');
    if (!after_name || sscanf(after_name, ") %*c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld %lld %lld",
                              own, own + 1, reaped, reaped + 1) != 4)
        return 0;
    return (own[0] + own[1] + reaped[0] + reaped[1]) * 1000000 / sysconf(_SC_CLK_TCK);
}

static void record_waiting(pid_t process) {
    DIR *threads = threads_of(process);
    long long waited_ns;
    for (pid_t thread; (thread = next_id(threads));)
        if (sscanf(proc_file(thread, "schedstat"), "%*s %lld", &waited_ns) == 1)
            record(&wait_tally, thread, waited_ns / 1000);
}

/* Programs stay in the launcher's session, since setsid is denied. */
static size_t list_processes(pid_t leader, pid_t *ids, size_t most) {
    size_t count = 0;
    ids[count++] = leader;
    if (config.filtered && config.mode != MAY_FORK) return count;
    pid_t self = getpid(), session = getsid(0);
    DIR *everyone = opendir(".");
    for (pid_t id; (id = next_id(everyone));)
        if (count < most && id != self && id != leader && getsid(id) == session) ids[count++] = id;
    return count;
}

/* Resident sizes count a shared page once for each process. This is exact, but much slower. */
static int64_t proportional_bytes(const struct process *processes, size_t count) {
    int64_t total = 0;
    for (size_t at = 0; at < count; at++) {
        const char *rollup = proc_file(processes[at].task, "smaps_rollup");
        total += *rollup ? 1024 * (field(rollup, "\nPss:") + field(rollup, "\nSwapPss:"))
                         : resident_bytes(proc_file(processes[at].task, "status"));
    }
    return total;
}

/* Raises the figures in `reply`, and marks the limits that figures cannot show. */
void sample(pid_t leader, const struct request *request, struct reply *reply, bool thorough) {
    static pid_t ids[MAX_THREADS + 1];
    static struct process processes[COUNT(ids)];
    size_t count = list_processes(leader, ids, COUNT(ids));
    int64_t threads = 0, resident = 0, tables = 0, family_us = 0;

    if (thorough || config.level == NAMESPACES) file_bytes = scratch_bytes();
    for (size_t at = 0; at < count; at++) {
        processes[at] = inspect(ids[at]);
        threads += processes[at].threads;
        resident += processes[at].resident_bytes;
        tables += processes[at].table_bytes;
        /* The tally sees children that nobody waits for; the family's time sees the short-lived ones. */
        record(&cpu_tally, ids[at], own_cpu_us(ids[at]));
        if (config.mode == MAY_FORK || !config.filtered) family_us += family_cpu_us(ids[at]);
        if (!thorough) continue;
        record_waiting(ids[at]);
        if (file_bytes <= request->memory_bytes) file_bytes += unlinked_bytes(processes[at].task);
    }

    int64_t other_bytes = tables + SMALLER(file_bytes, request->memory_bytes + 1);
    bool is_shared_and_over = count > 1 && resident + other_bytes > request->memory_bytes;
    if (is_shared_and_over) resident = proportional_bytes(processes, count);
    /* Between vfork and exec two processes show the same memory, so one sample is no proof. */
    if (!is_shared_and_over || was_over_memory)
        reply->peak_bytes = LARGER(reply->peak_bytes, resident + other_bytes);
    was_over_memory = resident + other_bytes > request->memory_bytes;

    reply->cpu_us = LARGER(reply->cpu_us, LARGER(cpu_tally.total, family_us));
    reply->waited_us = wait_tally.total;
    if ((int64_t)count > request->processes || threads > MAX_THREADS) reply->exceeded = PROCESSES;
}

/* At `none` a process can leave its group. Orphans come to the launcher, which is a subreaper. */
void kill_children(void) {
    DIR *everyone = opendir(".");
    for (pid_t id; (id = next_id(everyone));)
        if (field(proc_file(id, "status"), "\nPPid:") == getpid()) unfiltered(SYS_kill, id, SIGKILL, 0, 0);
}

/* The kernel ends a program whose global arrays it cannot map with a bare SIGSEGV. */
bool image_exceeds_machine(const struct command *command) {
    Elf64_Ehdr header;
    Elf64_Phdr segment;
    bool exceeds = false;
    int folder = open(command->folder, O_PATH | O_CLOEXEC);
    int fd = openat(folder, command->argv[0], O_RDONLY | O_CLOEXEC);
    close(folder);
    if (fd < 0) return false;
    if (read(fd, &header, sizeof header) == sizeof header && !memcmp(header.e_ident, ELFMAG, SELFMAG))
        for (int at = 0; at < header.e_phnum; at++)
            if (pread(fd, &segment, sizeof segment, header.e_phoff + at * sizeof segment) == sizeof segment)
                exceeds |= segment.p_type == PT_LOAD && segment.p_memsz > (uint64_t)config.machine_bytes;
    close(fd);
    return exceeds;
}
