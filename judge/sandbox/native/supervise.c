/* One run: start the program, watch it until it ends or breaks a limit, then leave nothing of it. */
#include "launcher.h"

#include <poll.h>
#include <sys/signalfd.h>

enum {
    SAMPLE_NS = 5000000,
    THOROUGH_EVERY = 4, /* samples; a thorough one visits every thread and file */
    BUSY_PIPE_BYTES = 16384,
    BACKSTOP_FACTOR = 10, /* of the wall limit, however long the program was kept waiting */
    BACKSTOP_EXTRA_US = 10000000,
};

struct run {
    struct command *command;
    struct reply reply;
    pid_t leader;
    int stdout_pipe, stderr_pipe; /* -1 once closed */
    int64_t started_ns, reaped_cpu_us;
    bool runtime_lives; /* a reused runtime has finished the run, and waits for the next */
    bool abandoned;     /* the judge has gone, or the launcher was told to stop */
};

static int signal_fd;

void prepare_supervision(void) {
    sigset_t watched, blocked;
    sigemptyset(&watched);
    sigaddset(&watched, SIGCHLD);
    /* Process 1 leaves these alone: that way the kernel drops them when a program sends them. */
    if (config.level != NAMESPACES) {
        sigaddset(&watched, SIGTERM);
        sigaddset(&watched, SIGHUP);
        sigaddset(&watched, SIGINT);
    }
    blocked = watched;
    sigaddset(&blocked, SIGPIPE);
    sigaddset(&blocked, SIGXFSZ);
    must(!sigprocmask(SIG_SETMASK, &blocked, NULL), "block signals");
    must((signal_fd = signalfd(-1, &watched, SFD_CLOEXEC | SFD_NONBLOCK)) >= 0, "watch for signals");
    must(!prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) || config.level == NONE, "adopt orphans");
}

/* Says whether one of the pending signals asks the launcher to stop. */
static bool take_signals(void) {
    struct signalfd_siginfo pending[4];
    bool stop = false;
    ssize_t size = read(signal_fd, pending, sizeof pending);
    for (ssize_t at = 0; at < size / (ssize_t)sizeof *pending; at++) stop |= pending[at].ssi_signo != SIGCHLD;
    return stop;
}

bool await_request(void) {
    struct pollfd events[] = {{JUDGE, POLLIN, 0}, {signal_fd, POLLIN, 0}};
    while (!events[0].revents)
        if (poll(events, 2, -1) > 0 && events[1].revents && take_signals()) return false;
    return true;
}

/* Reads what a pipe holds now, and returns how much that was. */
static int64_t drain(struct run *run, int *fd, ssize_t (*collect)(int)) {
    int64_t total = 0;
    ssize_t size = -1;
    while (*fd >= 0 && total < 1 << 20 && collected_bytes() <= run->command->request.output_bytes &&
           (size = collect(*fd)) > 0)
        total += size;
    if (size == 0) release(fd);
    return total;
}

static int64_t drain_both(struct run *run) {
    bool is_whole = run->command->request.keeps_stderr;
    return drain(run, &run->stdout_pipe, collect_stdout) +
           drain(run, &run->stderr_pipe, is_whole ? collect_whole_stderr : collect_stderr);
}

static pid_t reap(struct run *run, pid_t which, int options) {
    struct rusage usage;
    int status;
    pid_t child = wait4(which, &status, options | __WALL, &usage);
    if (child <= 0) return child;
    if (child == run->leader) run->reply.status = status;
    run->reaped_cpu_us += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000LL +
                          usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    /* Sampling alone would miss a peak just before the end. */
    run->reply.peak_bytes = LARGER(run->reply.peak_bytes, usage.ru_maxrss * 1024LL);
    return child;
}

/* Reaps orphans, but leaves the leader a zombie: its id stays ours, and /proc keeps its figures. */
static bool leader_has_ended(struct run *run) {
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT | __WALL) || !ended.si_pid) return false;
        if (ended.si_pid == run->leader) return true;
        reap(run, ended.si_pid, 0);
    }
}

/* Memory first: a program that is out of memory often also runs out of time. */
static enum exceeded broken_limit(const struct run *run) {
    const struct request *request = &run->command->request;
    if (run->reply.peak_bytes > request->memory_bytes) return MEMORY;
    if (collected_bytes() > request->output_bytes) return OUTPUT;
    if (run->reply.exceeded) return run->reply.exceeded;
    return LARGER(run->reply.cpu_us, run->reaped_cpu_us) > request->cpu_us ? CPU : NOTHING;
}

/* The launcher holds a connected program's streams open until it has noted when the program ended, so
 * that a partner who ends because of that is always seen to end later. Closing one early still works. */
static void release_closed_streams(struct run *run) {
    for (int fd = 0; fd < 2; fd++) {
        char path[64];
        struct stat ours, theirs;
        snprintf(path, sizeof path, "%d/fd/%d", run->leader, fd);
        if (fstat(run->command->streams[fd], &ours)) continue;
        if (!stat(path, &theirs) && theirs.st_ino == ours.st_ino) continue;
        /* Exiting is not closing early. An exiting process loses this link before its descriptors. */
        snprintf(path, sizeof path, "%d/exe", run->leader);
        if (!stat(path, &theirs)) release(&run->command->streams[fd]);
    }
}

static void measure(struct run *run, bool thorough) {
    const struct request *request = &run->command->request;
    sample(run->leader, request, &run->reply, thorough);
    if (request->kind == RUN_CONNECTED) release_closed_streams(run);
    if (!thorough) return;
    int64_t wall_us = (now_ns() - run->started_ns) / 1000;
    if (written_bytes() > most_file_bytes(request)) run->reply.exceeded = OUTPUT;
    else if (!broken_limit(run) && (wall_us - run->reply.waited_us > request->wall_us ||
                                    wall_us > BACKSTOP_FACTOR * request->wall_us + BACKSTOP_EXTRA_US))
        run->reply.exceeded = WALL;
}

static bool runtime_has_finished(struct run *run) {
    unsigned char exit_code;
    run->runtime_lives = read(resident.ended, &exit_code, 1) == 1;
    if (run->runtime_lives) run->reply.status = exit_code << 8;
    else release(&resident.ended);
    return run->runtime_lives;
}

/* A pipe that is only trickling is read on a timer, not on every write: waking us would be charged to
 * the program, and a tiny run then needs just one wake-up. */
static void watch(struct run *run) {
    int64_t next_sample_ns = run->started_ns + SAMPLE_NS;
    bool watch_pipes = false;
    for (int samples = 0; !broken_limit(run);) {
        struct pollfd events[] = {{signal_fd, POLLIN, 0},
                                  {JUDGE, POLLIN, 0},
                                  {signal_listener, POLLIN, 0},
                                  {resident.ended, POLLIN, 0},
                                  {run->stdout_pipe, POLLIN, 0},
                                  {run->stderr_pipe, POLLIN, 0}};
        int64_t left_ns = next_sample_ns - now_ns();
        struct timespec timeout = {0, LARGER(0, watch_pipes ? left_ns : SMALLER(left_ns, SAMPLE_NS / 2))};
        ppoll(events, watch_pipes ? 6 : 4, &timeout, NULL);
        if (events[0].revents && ((run->abandoned = take_signals()) || leader_has_ended(run))) return;
        if (events[1].revents) {
            struct request kill_request;
            run->abandoned = !receive(&kill_request, sizeof kill_request);
            return;
        }
        if (events[2].revents) note_own_signal();
        if (events[3].revents && runtime_has_finished(run)) return;
        int64_t drained = drain_both(run);
        watch_pipes = !drained || drained >= BUSY_PIPE_BYTES;
        if (now_ns() < next_sample_ns) continue;
        measure(run, ++samples % THOROUGH_EVERY == 0);
        next_sample_ns = now_ns() + SAMPLE_NS;
    }
}

static void end_processes(struct run *run) {
    if (config.mode == FORK_SERVER) { /* the program cannot fork, and the server must stay */
        kill(run->leader, SIGKILL);
        reap(run, run->leader, 0);
        return;
    }
    unfiltered(SYS_kill, config.level == NAMESPACES ? -1 : -run->leader, SIGKILL, 0, 0);
    if (config.level != NONE) {
        while (reap(run, -1, 0) > 0) {}
        return;
    }
    for (pid_t child; (child = reap(run, -1, WNOHANG)) >= 0;)
        if (!child) {
            kill_children();
            usleep(200);
        }
}

static void conclude(struct run *run) {
    const struct request *request = &run->command->request;
    struct reply *reply = &run->reply;
    reply->ended_ns = now_ns();
    reply->wall_us = (reply->ended_ns - run->started_ns) / 1000;
    if (run->runtime_lives) sample(run->leader, request, reply, false);
    else if (reply->wall_us * 1000 > SAMPLE_NS) sample(run->leader, request, reply, true);
    int from_outside = outside_signal(run->leader);
    if (!run->runtime_lives) end_processes(run);
    while (drain_both(run)) {}

    reply->cpu_us = LARGER(reply->cpu_us, run->reaped_cpu_us);
    reply->waited_us = SMALLER(reply->waited_us, reply->wall_us);
    int64_t left_in_scratch = scratch_bytes();
    reply->peak_bytes = LARGER(reply->peak_bytes, SMALLER(left_in_scratch, request->memory_bytes + 1));
    int signal = WIFSIGNALED(reply->status) ? WTERMSIG(reply->status) : 0;
    if (signal == SIGXFSZ || written_bytes() > most_file_bytes(request)) reply->exceeded = OUTPUT;
    if (signal == SIGSYS || (signal == SIGSEGV && image_exceeds_machine(run->command)))
        reply->exceeded = MEMORY;
    reply->exceeded = broken_limit(run);
    if (from_outside && (reply->exceeded == NOTHING || reply->exceeded == WALL)) {
        reply->exceeded = OUTSIDE_SIGNAL;
        reply->status = from_outside;
    }
}

static bool supervise_reused(struct command *command) {
    furnish_scratch();
    reset_own_signals();
    if (!prepare_reuse(command)) return false;
    struct run run = {.command = command,
                      .leader = resident.process,
                      .stdout_pipe = resident.stdout_pipe,
                      .stderr_pipe = resident.stderr_pipe,
                      .started_ns = now_ns()};
    continue_meter(run.leader);
    begin_reuse();
    watch(&run);
    conclude(&run);
    resident.stdout_pipe = run.stdout_pipe;
    resident.stderr_pipe = run.stderr_pipe;
    if (!run.runtime_lives) forget_resident();
    tidy_folders();
    return !run.abandoned && send_reply(&run.reply, "");
}

/* Returns false when the launcher should exit. */
bool supervise(struct command *command) {
    if (config.mode == REUSED_RUNTIME) return supervise_reused(command);
    struct run run = {.command = command, .stdout_pipe = -1};
    bool is_captured = command->request.kind == RUN_CAPTURED;
    if (is_captured) {
        if ((command->streams[0] = receive_stdin(command->request.stdin_bytes)) < 0) return false;
        run.stdout_pipe = open_pipe(&command->streams[1]);
    }
    run.stderr_pipe = open_pipe(&command->streams[2]);

    const char *failed_step = NULL;
    if (config.level == LANDLOCK) renew_landlock();
    furnish_scratch();
    reset_meter();
    reset_own_signals();
    run.started_ns = now_ns();
    run.leader = config.mode == FORK_SERVER ? fork_program(command) : spawn(command, &failed_step);
    if (run.leader < 0) {
        run.reply.error = errno;
    } else {
        int pin = pin_own_proc(run.leader, &command->request);
        watch(&run);
        conclude(&run);
        release(&pin);
    }
    tidy_folders();
    bool has_replied = !run.abandoned && send_reply(&run.reply, failed_step ? failed_step : "");
    for (int fd = 0; fd < 3; fd++) release(&command->streams[fd]);
    release(&run.stdout_pipe);
    release(&run.stderr_pipe);
    return has_replied;
}
