/* Makes an interpreter a fork server. It is preloaded, and built together with the launcher's sources.
 *
 * Before the interpreter touches the program, it calls getpgid(BECOME_SERVER). That call returns once in
 * each forked child, confined as a program that the launcher had started. In the server it never returns, so
 * every child starts from the same memory. Without this library the call fails, and no program runs. */
#include "launcher.h"

enum { BECOME_SERVER = -7, ORDERS = 3 };

__attribute__((constructor)) static void hide_from_program(void) { unsetenv("LD_PRELOAD"); }

static bool receive_order(struct fork_order *order, int *passed) {
    union passed_descriptors control;
    struct iovec part = {order, sizeof *order};
    struct msghdr message = {
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    if (recvmsg(ORDERS, &message, 0) != sizeof *order) return false;
    passed[3] = -1;
    memcpy(passed, CMSG_DATA(&control.header), control.header.cmsg_len - CMSG_LEN(0));
    return true;
}

static void close_passed(const int *passed) {
    for (int at = 0; at < 4; at++) close(passed[at]);
}

/* The filter has no key here, since the program keeps this memory. */
static void become_forked_program(const struct fork_order *order, const int *passed) {
    struct command command = {.request = order->request, .folder = (char *)order->folder};
    pid_t self = getpid();
    memcpy(command.streams, passed, sizeof command.streams);
    config = order->config;
    config.ruleset = passed[3];
    must(!prctl(PR_SET_DUMPABLE, 1, 0, 0, 0), "open the program to sampling");
    confine(&command);
    must(confine_signals(), "keep the program's signals from the server");
    install_filter();
    close_passed(passed);
    must(write_all(ORDERS, &self, sizeof self) && !close(ORDERS), "tell the launcher");
}

/* libc keeps the thread's id where the kernel clears it at exit. A child must find its own there. */
static pid_t *thread_id_place(void) {
    pid_t *place = NULL;
    must(!prctl(PR_GET_TID_ADDRESS, &place, 0, 0, 0) && place && *place == getpid(), "find the thread's id");
    return place;
}

static void serve_forks(void) {
    /* Unlike fork(), this makes the launcher the parent, which then measures and reaps the child. */
    long flags = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
    pid_t *thread_id = thread_id_place();
    must(!prctl(PR_SET_DUMPABLE, 0, 0, 0, 0), "close the server's memory to programs");
    struct fork_order order;
    for (int passed[4]; receive_order(&order, passed); close_passed(passed)) {
#ifdef __x86_64__
        pid_t child = syscall(SYS_clone, flags, 0, NULL, thread_id, 0);
#else
        pid_t child = syscall(SYS_clone, flags, 0, NULL, 0, thread_id);
#endif
        must(child >= 0, "fork");
        if (!child) return become_forked_program(&order, passed);
    }
    _exit(0);
}

__attribute__((visibility("default"))) pid_t getpgid(pid_t process) {
    static bool is_child;
    if (process != BECOME_SERVER || is_child) return syscall(SYS_getpgid, process);
    is_child = true;
    serve_forks();
    return getpid();
}
