/* Starts one command under its limits. Until exec, the child borrows the launcher's memory. */
#include "launcher.h"

static const char *volatile step_at_fault;
static volatile int error_at_fault;

static void require(bool succeeded, const char *step) {
    if (succeeded) return;
    error_at_fault = errno;
    step_at_fault = step;
    _exit(127);
}

/* Settles for the judge's own hard limit where that is lower. The signal filter must not hear of these
 * calls: the launcher, which would have to answer, sleeps until exec. */
static void limit(int resource, rlim_t value) {
    struct rlimit bounds = {value, value};
    if (!unfiltered(SYS_setrlimit, resource, (long)&bounds, 0, 0)) return;
    unfiltered(SYS_getrlimit, resource, (long)&bounds, 0, 0);
    bounds.rlim_cur = bounds.rlim_max;
    require(!unfiltered(SYS_setrlimit, resource, (long)&bounds, 0, 0), "set the limits of");
}

/* A program may raise this itself, as some do from habit: its stack is counted as memory anyway. */
static void limit_stack(const struct request *request) {
    struct rlimit bounds;
    getrlimit(RLIMIT_STACK, &bounds);
    /* It is also the size of each thread's stack, which must be small enough to map. */
    rlim_t wanted = SMALLER(request->memory_bytes, config.machine_bytes / 2);
    bounds.rlim_cur = SMALLER(wanted, bounds.rlim_max);
    require(!setrlimit(RLIMIT_STACK, &bounds), "set the stack limit of");
}

int64_t most_file_bytes(const struct request *request) {
    return LARGER(request->memory_bytes, request->output_bytes);
}

/* Memory has no rlimit: RLIMIT_AS turns MLE into a null pointer, and stops the JVM from starting. */
static void apply_limits(const struct request *request) {
    limit(RLIMIT_CORE, 0);
    /* Only a backstop, and far off: the kernel counts this in ticks, which overcharge on a busy machine. It
     * would add up all the runs of a reused runtime. */
    if (config.mode != REUSED_RUNTIME) limit(RLIMIT_CPU, 4 * request->cpu_us / 1000000 + 10);
    limit(RLIMIT_FSIZE, most_file_bytes(request));
    limit_stack(request);
    if (config.level == NONE) return;
    limit(RLIMIT_NOFILE, MAX_DESCRIPTORS);
    limit(RLIMIT_SIGPENDING, 4096);
    /* The kernel may count all of the user's tasks, so this only holds a fork bomb until the next sample. */
    struct sysinfo machine;
    sysinfo(&machine);
    limit(RLIMIT_NPROC, machine.procs + 2 * MAX_THREADS);
}

/* Unlike execvp, uses the command's own PATH and never hands a damaged binary to the shell. */
static void execute(char **argv, char **environment) {
    const char *folders = "";
    for (char **setting = environment; *setting; setting++)
        if (!strncmp(*setting, "PATH=", 5)) folders = *setting + 5;
    if (strchr(argv[0], '/') || !*folders) {
        execve(argv[0], argv, environment);
        return;
    }
    for (size_t length; *folders; folders += length + (folders[length] == ':')) {
        char path[PATH_MAX];
        length = strcspn(folders, ":");
        snprintf(path, sizeof path, "%.*s/%s", (int)length, folders, argv[0]);
        execve(path, argv, environment);
        if (errno != ENOENT && errno != ENOTDIR && errno != EACCES) return;
    }
}

static void attach(const struct command *command) {
    require(!unfiltered(SYS_setpgid, 0, 0, 0, 0), "make a process group for");
    require(!unfiltered(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0), "tie the launcher to");
    for (int fd = 0; fd < 3; fd++) require(dup2(command->streams[fd], fd) == fd, "connect");
    require(!chdir(command->folder), "enter the working folder of");
}

/* All that holds a program, beyond the filter and the namespaces that it inherits. */
void confine(const struct command *command) {
    attach(command);
    if (config.level == LANDLOCK) {
        require(enter_landlock(&command->request), "apply Landlock to");
        require(config.landlock_abi >= 6 || confine_signals(), "confine the signals of");
    }
    apply_limits(&command->request);
}

static int become_program(void *argument) {
    const struct command *command = argument;
    if (config.mode == FORK_SERVER) {
        attach(command);
        limit_stack(&command->request); /* exec lays out the memory by it */
    } else {
        confine(command);
    }
    for (int at = 0; at < command->control_count; at++)
        require(dup2(command->control[at], 3 + at) == 3 + at, "connect");
    sigset_t no_signals;
    sigemptyset(&no_signals);
    sigprocmask(SIG_SETMASK, &no_signals, NULL);
    execute(command->argv, command->environment);
    require(false, "execute");
    return 0;
}

/* Returns once the program runs. If it does not, returns -1 with errno and `failed_step` set. */
pid_t spawn(const struct command *command, const char **failed_step) {
    static _Alignas(16) char stack[65536];
    step_at_fault = NULL;
    /* The key travels in the place of the parent's thread id pointer, which these flags leave unused. */
    pid_t child = clone(become_program, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD,
                        (void *)command, (pid_t *)filter_key, NULL, NULL);
    *failed_step = child < 0 ? "start" : step_at_fault;
    if (child < 0 || !step_at_fault) return child;
    waitpid(child, NULL, 0);
    errno = error_at_fault;
    return -1;
}
