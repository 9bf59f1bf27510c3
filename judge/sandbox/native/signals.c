/* Who ended a program: the program itself, or something outside the sandbox.
 *
 * A wait status does not name the sender. So a second seccomp filter tells the launcher of every call by which
 * a program could have one of the `ending_signals` sent, and the launcher lets the call go on. */
#include "launcher.h"

/* Spelt out, because the installed headers may be older than the running kernel. */
#define RECEIVE_NOTICE 0xc0502100
#define ANSWER_NOTICE 0xc0182101
enum { CONTINUE_CALL = 1 };

int signal_listener = -1;
static bool may_have_signalled;

void reset_own_signals(void) { may_have_signalled = signal_listener < 0; }

void note_own_signal(void) {
    uint64_t notice[10] = {0}; /* starts with its id */
    if (unfiltered(SYS_ioctl, signal_listener, RECEIVE_NOTICE, (long)notice, 0)) return;
    may_have_signalled = true;
    struct {
        uint64_t id, value;
        uint32_t error, flags;
    } answer = {notice[0], 0, 0, CONTINUE_CALL};
    unfiltered(SYS_ioctl, signal_listener, ANSWER_NOTICE, (long)&answer, 0);
}

/* The signal that has ended or stopped the program, if it certainly came from outside; else 0. */
int outside_signal(pid_t leader) {
    siginfo_t state = {0};
    if (may_have_signalled || waitid(P_PID, leader, &state, WEXITED | WSTOPPED | WNOHANG | WNOWAIT)) return 0;
    for (size_t at = 0; at < COUNT(ending_signals); at++)
        if (state.si_code != CLD_EXITED && state.si_status == ending_signals[at]) return state.si_status;
    return 0;
}
