/* A runtime that outlives a run, so that the next need not start it again. There are two kinds.
 *
 * A fork server has run none of the program. For each run it forks a child of the launcher, which confines
 * itself and is then watched like any program. See library/fork_server.c.
 *
 * A reused runtime is confined like any program, and does one run after another itself. A run starts with a
 * byte on its descriptor 3, and ends when it writes the exit code, as one byte, to its descriptor 4. */
#include "launcher.h"

#include <poll.h>

enum { FORK_WAIT_MS = 30000, FORK_POLL_MS = 100 };

struct resident resident = {.ended = -1};
static int orders = -1, input_writer = -1;

/* Its streams are of the same kinds as a program's, since a runtime looks at them only once. */
static void open_streams(struct command *command) {
    input_writer = memory_file("stdin");
    resident.input = command->streams[0] = reopened_for_reading(input_writer);
    resident.stdout_pipe = open_pipe(&command->streams[1]);
    resident.stderr_pipe = open_pipe(&command->streams[2]);
}

static void start(struct command *command) {
    const char *failed_step;
    open_streams(command);
    if ((resident.process = spawn(command, &failed_step)) < 0) die(failed_step, command->argv[0]);
    for (int fd = 1; fd < 3; fd++) close(command->streams[fd]);
    for (int at = 0; at < command->control_count; at++) close(command->control[at]);
}

static void start_fork_server(struct command command) {
    int ends[2];
    must(!socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends), "make a socket");
    orders = ends[0];
    command.control[0] = ends[1];
    command.control_count = 1;
    command.folder = "/";
    start(&command);
}

/* False if it, or the server, ends first, or if the judge has gone. */
static bool child_answers(void) {
    struct pollfd events[] = {{orders, POLLIN, 0}, {JUDGE, POLLIN, 0}};
    for (int waited_ms = 0; waited_ms < FORK_WAIT_MS; waited_ms += FORK_POLL_MS) {
        siginfo_t ended = {0};
        waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
        if (poll(events, 2, FORK_POLL_MS) > 0 || ended.si_pid) break;
    }
    return events[0].revents;
}

pid_t fork_program(const struct command *command) {
    if (!resident.process) start_fork_server(*command);
    struct fork_order order = {.config = config, .request = command->request};
    snprintf(order.folder, sizeof order.folder, "%s", command->folder);
    int passed[] = {command->streams[0], command->streams[1], command->streams[2], config.ruleset};
    size_t passed_bytes = config.level == LANDLOCK ? sizeof passed : sizeof passed - sizeof(int);
    union passed_descriptors control = {
        .header = {.cmsg_len = CMSG_LEN(passed_bytes), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
    memcpy(CMSG_DATA(&control.header), passed, passed_bytes);
    struct iovec part = {&order, sizeof order};
    struct msghdr message = {
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = CMSG_SPACE(passed_bytes)};
    pid_t child;
    siginfo_t state;
    /* Behind a wrapper such as a shell, the child would not be ours. */
    must(sendmsg(orders, &message, MSG_NOSIGNAL) == sizeof order && child_answers() &&
             read(orders, &child, sizeof child) == sizeof child &&
             !waitid(P_PID, child, &state, WEXITED | WNOHANG | WNOWAIT),
         "fork a program from its runtime");
    return child;
}

static void start_reused_runtime(struct command command) {
    int ends[2];
    must(!pipe2(ends, O_CLOEXEC), "make a pipe");
    orders = ends[1];
    command.control[0] = ends[0];
    resident.ended = open_pipe(&command.control[1]);
    command.control_count = 2;
    start(&command);
    resident.pin = pin_own_proc(resident.process, &command.request);
}

/* Returns false if the judge has gone. */
bool prepare_reuse(const struct command *command) {
    if (!resident.process) start_reused_runtime(*command);
    must(!ftruncate(input_writer, 0) && !lseek(input_writer, 0, SEEK_SET) && !lseek(resident.input, 0, SEEK_SET),
         "clear the program's input");
    return receive_into(input_writer, command->request.stdin_bytes);
}

/* If the runtime has died, the run ends as that of any program that dies. */
void begin_reuse(void) { write_all(orders, "", 1); }

/* Once its process has been reaped. */
void forget_resident(void) {
    int *held[] = {&orders, &input_writer, &resident.input, &resident.ended, &resident.pin,
                   &resident.stdout_pipe, &resident.stderr_pipe};
    for (size_t at = 0; at < COUNT(held); at++) release(held[at]);
    resident.process = 0;
}
