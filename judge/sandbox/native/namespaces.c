/* The `namespaces` level: the launcher becomes process 1 of a world that holds only the view. */
#include "launcher.h"

#include <mntent.h>
#include <sys/mount.h>

#define HOST "/.host" /* where the old root lies while the new one is built */
#define SCRATCH_OPTIONS "mode=0700,size=4g,nr_inodes=8192"

static void place(const struct entry *entry) {
    char source[PATH_MAX];
    struct stat status;
    if (entry->kind == 'l') {
        make_parents(entry->target);
        if (symlink(entry->source, entry->target) && errno != EEXIST) die("link", entry->target);
    } else if (entry->kind == 'h') {
        if (stat(entry->target, &status)) return;
        if (S_ISDIR(status.st_mode) ? mount("tmpfs", entry->target, "tmpfs", 0, "mode=0755,size=64k")
                                    : mount(HOST "/dev/null", entry->target, NULL, MS_BIND, NULL))
            die("hide", entry->target);
    } else if (strchr("rwd", entry->kind)) {
        snprintf(source, sizeof source, HOST "%s", entry->source);
        if (stat(source, &status)) die("find", entry->source);
        make_parents(entry->target);
        if (S_ISDIR(status.st_mode)) mkdir(entry->target, 0755);
        else mknod(entry->target, S_IFREG | 0644, 0);
        if (mount(source, entry->target, NULL, MS_BIND | MS_REC, NULL)) die("mount", entry->source);
    }
}

static char kind_at(const char *target) {
    char kind = strcmp(target, config.scratch) ? 'r' : 'w';
    for (int at = 0; at < config.entry_count; at++)
        if (!strcmp(config.entries[at].target, target)) kind = config.entries[at].kind;
    return kind;
}

/* Goes by the mount table, because a bound folder brings along the mounts beneath it. */
static void restrict_mounts(void) {
    FILE *table = setmntent("/proc/self/mounts", "re");
    must(table, "list the mounts");
    for (struct mntent *line; (line = getmntent(table));) {
        struct statvfs status;
        if (statvfs(line->mnt_dir, &status)) continue; /* covered, or closed to programs as well */
        char kind = kind_at(line->mnt_dir);
        /* The kernel refuses to clear a flag that was inherited. These have one value as ST_ and MS_. */
        unsigned long flags = status.f_flag & (MS_RDONLY | MS_NODEV | MS_NOEXEC);
        flags |= MS_NOSUID | (kind == 'w' ? 0 : MS_RDONLY) | (kind == 'd' ? 0 : MS_NODEV);
        if (mount(NULL, line->mnt_dir, NULL, MS_REMOUNT | MS_BIND | flags, NULL) && errno != EINVAL)
            die("restrict", line->mnt_dir);
    }
    endmntent(table);
}

static void build_root(void) {
    must(!mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL), "make the mounts private");
    /* Pivoting first uncovers the host's /tmp again, where a toolchain or the cache may lie. */
    must(!mount("tmpfs", "/tmp", "tmpfs", 0, "mode=0755,size=1m"), "mount a new root");
    must(!mkdir("/tmp" HOST, 0755) && !syscall(SYS_pivot_root, "/tmp", "/tmp" HOST) && !chdir("/"),
         "enter the new root");

    unsigned long flags = MS_NOSUID | MS_NODEV | MS_NOEXEC;
    must(!mkdir("/proc", 0755) && !mkdir(INNER_PROC, 0755) && !symlink(INNER_PROC "/self", "/proc/self"),
         "make /proc");
    must(!mount("proc", INNER_PROC, "proc", flags, "hidepid=2,subset=pid") ||
             !mount("proc", INNER_PROC, "proc", flags, "hidepid=2"), /* before Linux 5.8 */
         "mount /proc");
    must(!mkdir(config.scratch, 0755) && !mount("tmpfs", config.scratch, "tmpfs", 0, SCRATCH_OPTIONS),
         "mount the scratch folder");
    must(!config.leaves_root || !chown(config.scratch, NOBODY, NOBODY), "hand over the scratch folder");
    for (int at = 0; at < config.entry_count; at++) place(&config.entries[at]);

    must(!umount2(HOST, MNT_DETACH) && !rmdir(HOST), "detach the old root");
    restrict_mounts();
}

/* Returns in the new process 1. The caller stays outside, to map its users and to wait for it. */
void enter_namespaces(void) {
    long flags = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS;
    int mapped[2], status;
    must(!pipe2(mapped, O_CLOEXEC), "make a pipe");
    pid_t child = syscall(SYS_clone, flags | SIGCHLD, 0, 0, 0, 0);
    must(child >= 0, "create a user namespace");
    if (child) {
        close(JUDGE);
        map_users(child);
        must(write_all(mapped[1], "", 1) && waitpid(child, &status, 0) == child, "wait for the sandbox");
        _exit(status != 0);
    }
    char byte;
    close(mapped[1]);
    if (read(mapped[0], &byte, 1) != 1) _exit(1);
    close(mapped[0]);
    build_root();
    must(!sethostname("sandbox", strlen("sandbox")), "set the host name");
}
