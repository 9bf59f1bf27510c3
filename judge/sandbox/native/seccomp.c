/* The system call filter. It lists what is allowed; all else fails with ENOSYS.
 *
 * Compiling a filter costs a large share of a tiny run, so the launcher installs it once, on itself, and
 * programs inherit it. The launcher's own forbidden calls pass by carrying a random 64-bit key in an unused
 * argument. No program can learn the key: exec clears it, and the launcher's memory is closed to them. */
#include "launcher.h"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/utsname.h>

#if defined(__x86_64__)
#define ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__) && !defined(__AARCH64EB__)
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#else
#error "the launcher supports x86-64 and aarch64"
#endif

#include "syscalls.h"

#define ALLOW SECCOMP_RET_ALLOW
#define FAIL(error) (SECCOMP_RET_ERRNO | (error))
#define PRETEND FAIL(0) /* does nothing and reports success */
#define NOTIFY 0x7fc00000 /* SECCOMP_RET_USER_NOTIF, which old headers lack */
#define LOW(index) offsetof(struct seccomp_data, args[index])
#define HIGH(index) (LOW(index) + 4)

uint64_t filter_key;
static struct sock_filter program[1024];
static unsigned short program_length, open_jump;

long unfiltered(long number, long a, long b, long c, long d) {
    return syscall(number, a, b, c, d, 0L, filter_key);
}

static void emit(uint16_t code, uint32_t value, uint8_t if_true, uint8_t if_false) {
    program[program_length++] = (struct sock_filter){code, if_true, if_false, value};
}

static void load(uint32_t offset) { emit(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0); }
static void keep_bits(uint32_t mask) { emit(BPF_ALU | BPF_AND | BPF_K, mask, 0, 0); }
static void answer(uint32_t action) { emit(BPF_RET | BPF_K, action, 0, 0); }

static void answer_if(uint16_t test, uint32_t value, uint32_t action) {
    emit(BPF_JMP | test | BPF_K, value, 0, 1);
    answer(action);
}

static void answer_unless(uint16_t test, uint32_t value, uint32_t action) {
    emit(BPF_JMP | test | BPF_K, value, 1, 0);
    answer(action);
}

static void answer_each(const int *values, size_t count, uint32_t action) {
    for (size_t at = 0; at < count; at++) answer_if(BPF_JEQ, values[at], action);
}

/* Rules between `begin` and `end` apply to one call, and start with one of its arguments loaded. */
static void begin(int call, int argument) {
    open_jump = program_length;
    emit(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 0);
    load(LOW(argument));
}

static void end(uint32_t otherwise) {
    answer(otherwise);
    program[open_jump].jf = program_length - open_jump - 1;
}

/* Compares both halves before it branches, so that timing cannot give one away. */
static void allow_if_key_in(int argument) {
    if (!filter_key) return;
    load(LOW(argument));
    emit(BPF_ALU | BPF_XOR | BPF_K, (uint32_t)filter_key, 0, 0);
    emit(BPF_MISC | BPF_TAX, 0, 0, 0);
    load(HIGH(argument));
    emit(BPF_ALU | BPF_XOR | BPF_K, filter_key >> 32, 0, 0);
    emit(BPF_ALU | BPF_OR | BPF_X, 0, 0, 0);
    answer_if(BPF_JEQ, 0, ALLOW);
}

static void process_rules(void) {
    begin(S(clone), 0);
    allow_if_key_in(2);
    load(LOW(0));
    if (config.level != NONE)
        answer_if(BPF_JSET,
                  CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS |
                      CLONE_NEWCGROUP | CLONE_PARENT,
                  FAIL(EPERM));
    answer_unless(BPF_JSET, CLONE_THREAD, config.mode == MAY_FORK ? ALLOW : FAIL(EPERM));
    answer_if(BPF_JSET, CLONE_FILES, ALLOW); /* one descriptor table, so one RLIMIT_NOFILE */
    end(FAIL(EPERM));
    answer_if(BPF_JEQ, 435, FAIL(ENOSYS)); /* clone3 hides its flags in memory; libc falls back */
#ifdef __x86_64__
    answer_each((int[]){S(fork), S(vfork)}, 2, config.mode == MAY_FORK ? ALLOW : FAIL(EPERM));
#endif
}

/* A request for more than the machine has would come back as a null pointer and look like a crash.
 * It is the only rule that kills, so SIGSYS means "out of memory". */
static void memory_rules(void) {
    begin(S(mmap), 3);
    keep_bits(MAP_SHARED | MAP_ANONYMOUS);
    if (config.level != NONE) answer_if(BPF_JEQ, MAP_SHARED | MAP_ANONYMOUS, FAIL(EPERM));
    load(LOW(3));
    answer_if(BPF_JSET, MAP_HUGETLB, FAIL(ENOMEM)); /* not part of the resident size */
    answer_if(BPF_JSET, MAP_NORESERVE, ALLOW);
    load(LOW(2));
    answer_unless(BPF_JSET, PROT_WRITE, ALLOW);
    load(HIGH(1));
    answer_if(BPF_JGT, config.machine_bytes >> 32, SECCOMP_RET_KILL_PROCESS);
    answer_unless(BPF_JEQ, config.machine_bytes >> 32, ALLOW);
    load(LOW(1));
    answer_if(BPF_JGT, (uint32_t)config.machine_bytes, SECCOMP_RET_KILL_PROCESS);
    end(ALLOW);
}

static void open_rules(int call, int flags_argument) {
    begin(call, flags_argument);
    answer_if(BPF_JSET, O_TMPFILE & ~O_DIRECTORY, FAIL(EOPNOTSUPP)); /* would leave scratch looking unused */
    /* Before ABI 3, Landlock lets a file be truncated by opening it without asking to write. */
    keep_bits(O_WRONLY | O_RDWR | O_TRUNC);
    answer_each((int[]){O_TRUNC, O_WRONLY | O_RDWR | O_TRUNC, O_WRONLY | O_RDWR}, 3, FAIL(EACCES));
    end(ALLOW);
}

static void allow_only(int call, int argument, const int *values, size_t count, int error) {
    begin(call, argument);
    answer_each(values, count, ALLOW);
    end(FAIL(error));
}

static void containment_rules(void) {
    open_rules(S(openat), 2);
#ifdef __x86_64__
    open_rules(S(open), 1);
#endif
    answer_each(mode_calls, COUNT(mode_calls), config.level == NAMESPACES ? ALLOW : PRETEND);
    answer_each(owner_and_time_calls, COUNT(owner_and_time_calls), PRETEND);

    allow_only(S(prlimit64), 0, (int[]){0}, 1, EPERM);
    allow_only(S(sched_setaffinity), 0, (int[]){0}, 1, EPERM);
    /* On Arm, runtimes ask for their own vector length, and older JVMs crash when they are refused. */
    enum { SVE_SET_VL = 50, SVE_GET_VL = 51 };
    int options[] = {PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, SVE_SET_VL, SVE_GET_VL};
    allow_only(S(prctl), 0, options, COUNT(options), EINVAL);
    allow_only(S(ioctl), 1, (int[]){FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}, 4, ENOTTY);

    /* These send signals, stall other processes or grow the kernel's buffers. */
    begin(S(fcntl), 1);
    answer_each((int[]){F_SETOWN, F_SETOWN_EX, F_SETSIG, F_SETLEASE, F_NOTIFY, F_SETPIPE_SZ}, 6, FAIL(EPERM));
    end(ALLOW);

    /* Runtimes talk to themselves over socket pairs. A datagram pair could send to any address. */
    begin(S(socketpair), 0);
    answer_unless(BPF_JEQ, AF_UNIX, FAIL(EACCES));
    load(LOW(1));
    keep_bits(~(SOCK_CLOEXEC | SOCK_NONBLOCK));
    answer_each((int[]){SOCK_STREAM, SOCK_SEQPACKET}, 2, ALLOW);
    end(FAIL(EACCES));

    answer_each(unsupported_calls, COUNT(unsupported_calls), FAIL(EOPNOTSUPP));
    answer_each((int[]){S(socket), S(setsid), S(setpgid)}, 3, FAIL(EPERM));
}

static int activate(int flags) {
    struct sock_fprog filter = {program_length, program};
    /* Without SPEC_ALLOW, kernels before 5.16 slow every filtered process down with a Spectre mitigation. */
    enum { SPEC_ALLOW = 4 };
    int result = unfiltered(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | SPEC_ALLOW, (long)&filter, 0);
    return result >= 0 ? result : unfiltered(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, (long)&filter, 0);
}

void draw_filter_key(void) {
    must(syscall(SYS_getrandom, &filter_key, sizeof filter_key, 0) == sizeof filter_key, "draw a key");
}

/* At `none` the filter only upholds the limits, and the launcher does without it where it must. */
void install_filter(void) {
    bool contained = config.level != NONE;
    program_length = 0;
    load(offsetof(struct seccomp_data, arch));
    answer_unless(BPF_JEQ, ARCHITECTURE, contained ? FAIL(ENOSYS) : ALLOW);
    load(offsetof(struct seccomp_data, nr));
    if (contained) answer_each(harmless_calls, COUNT(harmless_calls), ALLOW);
    memory_rules();
    process_rules();
    if (contained) {
        allow_if_key_in(5);
        load(offsetof(struct seccomp_data, nr));
        containment_rules();
    }
    answer(contained ? FAIL(ENOSYS) : ALLOW);

    config.filtered = !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) && activate(0) == 0;
    must(config.filtered || !contained, "install the seccomp filter");
}

static void notify_of(int call, int argument, const int *values, size_t count) {
    begin(call, argument);
    allow_if_key_in(5);
    load(LOW(argument));
    answer_each(values, count, NOTIFY);
    end(ALLOW);
}

/* Returns the descriptor that hears of the calls, or -1. What the first filter refuses stays refused. */
int install_signal_filter(void) {
    enum { NEW_LISTENER = 8 };
    struct utsname system;
    int major, minor;
    if (!config.filtered || uname(&system) || sscanf(system.release, "%d.%d", &major, &minor) != 2) return -1;
    if (major < 5 || (major == 5 && minor < 5)) return -1; /* it could not let a call go on */

    program_length = 0;
    load(offsetof(struct seccomp_data, nr));
    notify_of(S(kill), 1, ending_signals, COUNT(ending_signals));
    notify_of(S(tkill), 1, ending_signals, COUNT(ending_signals));
    notify_of(S(tgkill), 2, ending_signals, COUNT(ending_signals));
    notify_of(S(rt_sigqueueinfo), 1, ending_signals, COUNT(ending_signals));
    /* A lowered CPU limit ends in SIGKILL. A timer, and a child's exit, send any signal that is asked for. */
    notify_of(S(setrlimit), 0, (int[]){RLIMIT_CPU}, 1);
    notify_of(S(prlimit64), 1, (int[]){RLIMIT_CPU}, 1);
    answer_if(BPF_JEQ, S(timer_create), NOTIFY);
    begin(S(clone), 0);
    keep_bits(CSIGNAL);
    answer_each(ending_signals, COUNT(ending_signals), NOTIFY);
    end(ALLOW);
    answer(ALLOW);
    return activate(NEW_LISTENER);
}

/* Runs in the child, where Landlock is too old to scope signals: it may signal only itself and its group. */
bool confine_signals(void) {
    int self = syscall(SYS_getpid);
    program_length = 0;
    load(offsetof(struct seccomp_data, nr));
    allow_only(S(kill), 0, (int[]){self, -self, 0}, 3, EPERM);
    allow_only(S(tkill), 0, &self, 1, EPERM);
    allow_only(S(tgkill), 0, &self, 1, EPERM);
    answer(ALLOW);
    return activate(0) == 0;
}
