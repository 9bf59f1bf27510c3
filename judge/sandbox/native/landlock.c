/* The `landlock` level's file rules. seccomp.c closes what each version of Landlock leaves open. */
#include "launcher.h"

/* Spelt out, because the installed headers may be older than the running kernel. */
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, ASK_VERSION = 1, PATH_BENEATH = 1 };
enum {
    MAY_EXECUTE = 1 << 0,
    MAY_WRITE = 1 << 1,
    MAY_READ = 1 << 2,
    MAY_LIST = 1 << 3,
    MAY_REMOVE = 1 << 4 | 1 << 5,
    MAY_CREATE = 1 << 7 | 1 << 8,
    FIRST_RIGHTS = (1 << 13) - 1,
    MAY_MOVE = 1 << 13,     /* ABI 2; before it, files never move between folders */
    MAY_TRUNCATE = 1 << 14, /* ABI 3 */
    FILE_RIGHTS = MAY_EXECUTE | MAY_WRITE | MAY_READ | MAY_TRUNCATE,
    OWNER_RIGHTS = MAY_WRITE | MAY_READ | MAY_LIST | MAY_REMOVE | MAY_CREATE | MAY_MOVE | MAY_TRUNCATE,
    SCOPE_SOCKETS_AND_SIGNALS = 3, /* ABI 6 */
};

enum { RUNS_PER_RULESET = 32 };

static bool allow(int ruleset, const char *path, uint64_t rights) {
    struct stat status;
    struct __attribute__((packed)) {
        uint64_t rights;
        int32_t fd;
    } rule = {rights & config.handled_rights, open(path, O_PATH | O_CLOEXEC)};
    if (rule.fd < 0 || fstat(rule.fd, &status)) return false;
    if (!S_ISDIR(status.st_mode)) rule.rights &= FILE_RIGHTS;
    return !unfiltered(ADD_RULE, ruleset, PATH_BENEATH, (long)&rule, 0) && !close(rule.fd);
}

/* On failure returns -1, with the path at fault in `subject`. */
static int build_ruleset(const char **subject) {
    uint64_t handled[3] = {config.handled_rights, 0, config.landlock_abi >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0};
    int ruleset = unfiltered(CREATE_RULESET, (long)handled, sizeof handled, 0, 0);
    /* Nothing in scratch may be executed: running an unreadable file would close /proc/PID to sampling. */
    if (ruleset < 0 || !allow(ruleset, *subject = config.scratch, OWNER_RIGHTS)) return -1;
    for (int at = 0; at < config.entry_count; at++) {
        char kind = config.entries[at].kind;
        if (!strchr("rwd", kind)) continue;
        uint64_t rights = kind == 'w'   ? MAY_EXECUTE | OWNER_RIGHTS
                          : kind == 'd' ? MAY_READ | MAY_WRITE
                                        : MAY_EXECUTE | MAY_READ | MAY_LIST;
        if (!allow(ruleset, *subject = config.entries[at].source, rights) && errno != ENOENT) return -1;
    }
    return ruleset;
}

void prepare_landlock(void) {
    long version = syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
    config.landlock_abi = SMALLER(version, config.landlock_abi);
    config.handled_rights = FIRST_RIGHTS | (config.landlock_abi >= 2 ? MAY_MOVE : 0) |
                            (config.landlock_abi >= 3 ? MAY_TRUNCATE : 0);
    const char *subject = "";
    if (config.landlock_abi < 1 || (config.ruleset = build_ruleset(&subject)) < 0) {
        int cause = errno;
        remove_scratch();
        errno = cause;
        die(*subject ? "give access to" : "use Landlock", subject);
    }
}

/* libc finds the main thread's stack in `maps`, as CPython 3.14 has it do. Sanitizers read much more. */
static const char *own_proc_part(const struct request *request) { return request->sanitized ? "" : "/maps"; }

/* A rule for /proc/PID lasts only while the kernel keeps that inode, which this descriptor makes it do. */
int pin_own_proc(pid_t process, const struct request *request) {
    char path[32];
    snprintf(path, sizeof path, "%d%s", process, own_proc_part(request));
    return config.level == LANDLOCK ? open(path, O_PATH | O_CLOEXEC) : -1;
}

/* Each run adds a rule for its own process, which opens nothing once that has ended. Building a ruleset
 * would cost a large share of a tiny run, so one serves until those rules have begun to weigh. */
void renew_landlock(void) {
    static int runs;
    const char *subject = "";
    if (++runs % RUNS_PER_RULESET) return;
    close(config.ruleset);
    if ((config.ruleset = build_ruleset(&subject)) < 0) die("give access to", subject);
}

/* Runs in the child. */
bool enter_landlock(const struct request *request) {
    char path[32];
    snprintf(path, sizeof path, "/proc/self%s", own_proc_part(request));
    return allow(config.ruleset, path, MAY_READ | MAY_LIST) &&
           !unfiltered(RESTRICT_SELF, config.ruleset, 0, 0, 0);
}
