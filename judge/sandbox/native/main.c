/* Usage: launcher LEVEL LANDLOCK_ABI SCRATCH [KIND SOURCE TARGET]... MODE
 *
 * Serves requests on descriptor 0 until the judge closes it or dies, and then leaves nothing behind.
 * Without arguments it exits at once, which makes it the program that probes run. */
#include "launcher.h"

struct config config;

_Noreturn void die(const char *step, const char *subject) {
    fprintf(stderr, "cannot %s%s%s: %s\n", step, *subject ? " " : "", subject, strerror(errno));
    _exit(1);
}

void must(bool succeeded, const char *step) {
    if (!succeeded) die(step, "");
}

int64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

/* For the small files of /proc, which come whole in one read. */
bool read_text(const char *path, char *text, size_t size) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = fd < 0 ? 0 : read(fd, text, size - 1);
    if (fd >= 0) close(fd);
    text[LARGER(length, 0)] = '\0';
    return length > 0;
}

bool write_all(int fd, const void *data, size_t size) {
    for (ssize_t done; size; data = (const char *)data + done, size -= done)
        if ((done = write(fd, data, size)) <= 0) return false;
    return true;
}

bool receive(void *data, size_t size) {
    for (ssize_t done; size; data = (char *)data + done, size -= done)
        if ((done = read(JUDGE, data, size)) <= 0) return false;
    return true;
}

/* If this fails for a reason that matters, so does the step that follows. */
void make_parents(const char *target) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", target);
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0755);
    }
}

void release(int *fd) {
    if (*fd >= 0) close(*fd);
    *fd = -1;
}

static bool receive_request(struct command *command) {
    union passed_descriptors control;
    struct iovec part = {&command->request, sizeof command->request};
    struct msghdr message = {
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    if (recvmsg(JUDGE, &message, MSG_WAITALL | MSG_CMSG_CLOEXEC) != sizeof command->request) return false;
    if (command->request.kind != RUN_CONNECTED) return true;
    must(message.msg_controllen >= CMSG_LEN(2 * sizeof(int)), "receive the program's streams");
    memcpy(command->streams, CMSG_DATA(&control.header), 2 * sizeof(int));
    return true;
}

/* `words` becomes the folder, the arguments, NULL, the environment, NULL. */
static void split_text(struct command *command, char *text, char **words) {
    int64_t count = 0, argc = command->request.argc;
    for (char *word = text; word < text + command->request.text_bytes; word += strlen(word) + 1) {
        words[count++] = word;
        if (count == argc + 1) words[count++] = NULL;
    }
    words[count] = NULL;
    command->folder = words[0];
    command->argv = words + 1;
    command->environment = words + argc + 2;
}

static bool serve_request(void) {
    struct command command = {0};
    if (!receive_request(&command)) return false;
    if (command.request.kind == KILL) return true; /* it crossed the reply */

    size_t size = command.request.text_bytes;
    char *text = malloc(size), **words = malloc((size + 2) * sizeof *words);
    must(text && words, "hold the command");
    bool judge_is_there = receive(text, size);
    if (judge_is_there) {
        split_text(&command, text, words);
        judge_is_there = supervise(&command);
    }
    free(words);
    free(text);
    return judge_is_there;
}

static void configure(int argc, char **argv) {
    config.level = !strcmp(argv[1], "namespaces") ? NAMESPACES : !strcmp(argv[1], "none") ? NONE : LANDLOCK;
    config.mode = atoi(argv[argc - 1]);
    config.landlock_abi = atoi(argv[2]);
    config.scratch = argv[3];
    must((config.entries = calloc(argc, sizeof *config.entries)), "hold the view");
    for (int at = 4; at + 2 < argc; at += 3)
        config.entries[config.entry_count++] = (struct entry){argv[at][0], argv[at + 1], argv[at + 2]};

    struct sysinfo machine;
    must(!sysinfo(&machine), "read the size of memory");
    config.machine_bytes = ((int64_t)machine.totalram + machine.totalswap) * machine.mem_unit;
    config.leaves_root = config.level != NONE && can_leave_root();
}

int main(int argc, char **argv) {
    if (argc < 5) return 0;
    /* Programs must not inherit what the judge's shell ignored, as under nohup. */
    for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
    umask(022);
    configure(argc, argv);

    if (config.level == NAMESPACES) enter_namespaces();
    if (config.level != NONE) drop_privileges();
    must(!chdir(config.level == NAMESPACES ? INNER_PROC : "/proc"), "enter /proc");
    open_folders();
    if (config.level == LANDLOCK) prepare_landlock();
    prepare_supervision();
    if (config.mode == FORK_SERVER) { /* the server must fork, so each of its children installs the filter */
        config.filtered = true;
        must(config.level != NONE && !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prepare for a fork server");
    } else {
        draw_filter_key();
        install_filter();
        signal_listener = install_signal_filter();
    }

    while (await_request() && serve_request()) {}
    if (resident.process && !unfiltered(SYS_kill, resident.process, SIGKILL, 0, 0)) wait(NULL);
    remove_scratch();
    return 0;
}
