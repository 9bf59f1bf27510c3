/* Who programs run as: the judge's user without capabilities, or `nobody` in place of root.
 *
 * Root is exempt from RLIMIT_NPROC and owns the kernel's settings, so it must be left. But its toolchains
 * and cache may lie in folders that `nobody` cannot enter. So CAP_DAC_OVERRIDE alone is kept, and the
 * mounts or Landlock decide what is within reach, just as they do for an ordinary user's own files. */
#include "launcher.h"

#include <grp.h>
#include <linux/capability.h>
#include <linux/securebits.h>

/* Fills `map` with every id of our own namespace, mapped to itself. Says whether NOBODY is one of them. */
static bool identity_map(const char *name, char *map, size_t size) {
    char path[64], text[2048];
    unsigned long first, count;
    bool has_nobody = false;
    snprintf(path, sizeof path, "/proc/self/%s", name);
    if (!read_text(path, text, sizeof text)) strcpy(text, "0 0 4294967295"); /* no user namespaces */
    *map = '\0';
    for (int at = 0, used; sscanf(text + at, "%lu %*u %lu%n", &first, &count, &used) == 2; at += used) {
        snprintf(map + strlen(map), size - strlen(map), "%lu %lu %lu\n", first, first, count);
        has_nobody |= first <= NOBODY && NOBODY - first < count;
    }
    return has_nobody;
}

bool can_leave_root(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct held[2];
    uint32_t needed = 1 << CAP_SETUID | 1 << CAP_SETGID | 1 << CAP_SETPCAP | 1 << CAP_DAC_OVERRIDE;
    char map[2048];
    return geteuid() == 0 && !syscall(SYS_capget, &header, held) && (held[0].effective & needed) == needed &&
           identity_map("uid_map", map, sizeof map) && identity_map("gid_map", map, sizeof map);
}

static void write_setting(pid_t child, const char *name, const char *text) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", child, name);
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0 || !write_all(fd, text, strlen(text))) die("write the user namespace's", name);
    close(fd);
}

void map_users(pid_t child) {
    char users[2048], groups[2048];
    if (config.leaves_root) {
        identity_map("uid_map", users, sizeof users);
        identity_map("gid_map", groups, sizeof groups);
    } else {
        snprintf(users, sizeof users, "%u %u 1", geteuid(), geteuid());
        snprintf(groups, sizeof groups, "%u %u 1", getegid(), getegid());
        write_setting(child, "setgroups", "deny");
    }
    write_setting(child, "uid_map", users);
    write_setting(child, "gid_map", groups);
}

void drop_privileges(void) {
    uint32_t kept = config.leaves_root ? 1 << CAP_DAC_OVERRIDE : 0;
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct sets[2] = {{kept, kept, kept}, {0, 0, 0}};
    if (config.leaves_root) {
        /* Without this bit, setresuid and access(2) would both forget the capability. */
        must(!prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP, 0, 0, 0), "keep a capability");
        must(!setgroups(0, NULL) || errno == EPERM, "leave root's groups");
        must(!setresgid(NOBODY, NOBODY, NOBODY) && !setresuid(NOBODY, NOBODY, NOBODY), "leave root");
    }
    must(!syscall(SYS_capset, &header, sets), "drop capabilities");
    if (kept)
        must(!prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE, 0, 0), "pass on a capability");
    /* Closes our memory and descriptors to programs, which run as the same user. */
    must(!prctl(PR_SET_DUMPABLE, 0, 0, 0, 0), "shield the launcher");
    /* Set last, because changing user clears it. Our parent is the single-threaded outer launcher. */
    if (config.level == NAMESPACES) must(!prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0), "follow the parent");
}
