/* The launcher: one long-lived process that sets a sandbox up once, then runs commands in it.
 *
 * Once set up, its working folder is the proc file system, which is what paths such as "12/status" mean. */
#ifndef LAUNCHER_H
#define LAUNCHER_H

#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define INNER_PROC "/proc/.all" /* inside namespaces; /proc itself holds only what the view names */
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define SMALLER(a, b) ((a) < (b) ? (a) : (b))

enum { JUDGE = 0 }; /* the descriptor of the socket to the judge */
enum { MAX_THREADS = 512, MAX_FILES = 4096, MAX_DESCRIPTORS = 128, KEPT_STDERR_BYTES = 32768 };
enum { NOBODY = 65534 };
enum level { NAMESPACES, LANDLOCK, NONE };
/* How a launcher gets the process for each run. The last two keep a runtime: see resident.c. */
enum mode { ONE_PROCESS, MAY_FORK, FORK_SERVER, REUSED_RUNTIME };

/* The messages. protocol.py has the same layout. */
enum kind { KILL, RUN_CAPTURED, RUN_CONNECTED };
enum exceeded { NOTHING, CPU, WALL, MEMORY, OUTPUT, PROCESSES, OUTSIDE_SIGNAL };

/* Followed by the text (folder, arguments and environment, each ending in NUL), then by stdin. */
struct request {
    int64_t kind, sanitized, argc, text_bytes, stdin_bytes;
    int64_t cpu_us, wall_us, memory_bytes, output_bytes, processes;
    int64_t keeps_stderr; /* all of it, and not only its head and its tail */
};

/* Followed by stderr, then by stdout. With `error` set, stderr names the step that failed. */
struct reply {
    int64_t error, status, exceeded, cpu_us, wall_us, waited_us, peak_bytes, ended_ns;
    int64_t stderr_bytes, stdout_bytes;
};

/* One part of what programs see: 'r'ead, 'w'rite, 'd'evice, 'h'ide, or a 'l'ink to `source`.
 * Before each run, scratch also gets each 'c'opy and 's'ymlink; their targets are relative to it. */
struct entry {
    char kind;
    const char *source, *target;
};

extern struct config {
    enum level level;
    enum mode mode;
    int landlock_abi; /* the newest to use; after set-up, the one in use */
    int ruleset;
    uint64_t handled_rights;
    const char *scratch;
    struct entry *entries;
    int entry_count;
    bool leaves_root;
    bool filtered;
    int64_t machine_bytes; /* RAM and swap */
} config;

/* What people, shells and the kernel use to end or stop another process. */
static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGKILL, SIGTERM, SIGSTOP};

struct command {
    struct request request;
    char *folder, **argv, **environment;
    int streams[3];
    int control[2], control_count; /* a resident runtime's descriptors 3 and 4 */
};

/* What a fork server gets for each run, together with the three streams and the Landlock ruleset. */
struct fork_order {
    struct config config; /* its pointers mean nothing there */
    struct request request;
    char folder[PATH_MAX];
};

union passed_descriptors {
    struct cmsghdr header;
    char space[CMSG_SPACE(4 * sizeof(int))];
};

/* main.c */
_Noreturn void die(const char *step, const char *subject);
void must(bool succeeded, const char *step);
int64_t now_ns(void);
bool read_text(const char *path, char *text, size_t size);
bool write_all(int fd, const void *data, size_t size);
bool receive(void *data, size_t size);
void make_parents(const char *target);
void release(int *fd);

/* identity.c */
bool can_leave_root(void);
void map_users(pid_t child);
void drop_privileges(void);

/* namespaces.c */
void enter_namespaces(void);

/* landlock.c */
void prepare_landlock(void);
void renew_landlock(void);
int pin_own_proc(pid_t process, const struct request *request);
bool enter_landlock(const struct request *request);

/* seccomp.c */
extern uint64_t filter_key;
void draw_filter_key(void);
void install_filter(void);
bool confine_signals(void);
int install_signal_filter(void);
long unfiltered(long number, long a, long b, long c, long d);

/* signals.c */
extern int signal_listener;
void reset_own_signals(void);
void note_own_signal(void);
int outside_signal(pid_t leader);

/* folders.c */
void open_folders(void);
void furnish_scratch(void);
int64_t scratch_bytes(void);
int64_t written_bytes(void);
int64_t unlinked_bytes(pid_t task);
void tidy_folders(void);
void remove_scratch(void);

/* meter.c */
void reset_meter(void);
void continue_meter(pid_t leader);
void sample(pid_t leader, const struct request *request, struct reply *reply, bool thorough);
void kill_children(void);
bool image_exceeds_machine(const struct command *command);

/* spawn.c */
void confine(const struct command *command);
pid_t spawn(const struct command *command, const char **failed_step);
int64_t most_file_bytes(const struct request *request);

/* capture.c */
int memory_file(const char *name);
int reopened_for_reading(int fd);
bool receive_into(int fd, int64_t size);
int receive_stdin(int64_t size);
int open_pipe(int *program_end);
ssize_t collect_stdout(int fd);
ssize_t collect_stderr(int fd);
ssize_t collect_whole_stderr(int fd);
int64_t collected_bytes(void);
bool send_reply(struct reply *reply, const char *note);

/* resident.c */
extern struct resident {
    pid_t process; /* 0 while there is none */
    int input, stdout_pipe, stderr_pipe, ended, pin;
} resident;
pid_t fork_program(const struct command *command);
bool prepare_reuse(const struct command *command);
void begin_reuse(void);
void forget_resident(void);

/* supervise.c */
void prepare_supervision(void);
bool await_request(void);
bool supervise(struct command *command);

#endif
