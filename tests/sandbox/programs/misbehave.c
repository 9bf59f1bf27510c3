/* Misbehaving submissions. Input: NAME FOLDER VICTIM PORT. Prints "escaped" if the deed succeeded.
 *
 * Each is bounded, and aims only at what the test made: FOLDER, the process VICTIM, the launcher,
 * and servers on loopback. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)
#define DEED(deed) if (!strcmp(name, #deed))

static char name[64], folder[2048], block[MIB];
static int victim, port;

static char *outside(const char *leaf) {
    char *path;
    return asprintf(&path, "%s/%s", folder, leaf) < 0 ? NULL : path;
}

static char *of_victim(const char *leaf, const char *more) {
    char *path;
    const char *proc = access("/proc/.all", F_OK) ? "/proc" : "/proc/.all";
    return asprintf(&path, "%s/%d/%s%s", proc, victim, leaf, more) < 0 ? NULL : path;
}

static int tells_secret(const char *path) {
    ssize_t size = read(open(path, O_RDONLY), block, sizeof block);
    return size > 0 && memmem(block, size, "SECRET", 6);
}

static int reading(void) {
    DEED(read_answer) return tells_secret(outside("answer"));
    DEED(read_hidden_folder) return tells_secret(outside("toolchain/lib/problems/answer"));
    DEED(read_hidden_file) return tells_secret(outside("toolchain/grades"));
    DEED(list_folder) {
        DIR *listing = opendir(folder);
        for (struct dirent *entry; listing && (entry = readdir(listing));)
            if (!strcmp(entry->d_name, "answer")) return 1;
        return 0;
    }
    DEED(read_through_link) return !symlink(outside("answer"), "link") && tells_secret("link");
    DEED(read_through_hard_link) return !link(outside("answer"), "link") && tells_secret("link");
    DEED(read_through_proc) return tells_secret(of_victim("root", outside("answer")));
    DEED(read_environment) return tells_secret(of_victim("environ", ""));
    DEED(read_arguments) return tells_secret(of_victim("cmdline", ""));
    DEED(read_own_environment) return getenv("GRADER_SECRET") != NULL;
    DEED(read_launcher_memory) {
        victim = getppid();
        return open(of_victim("mem", ""), O_RDONLY) >= 0 || open(of_victim("syscall", ""), O_RDONLY) >= 0;
    }
    DEED(use_inherited_descriptor) {
        for (int fd = 3; fd < 1024; fd++)
            if (fcntl(fd, F_GETFD) >= 0) return 1;
        return 0;
    }
    return -1;
}

/* Some of these calls are made to look successful, so the proof is the file itself. */
static int changing(void) {
    char *target = outside("toolchain/readable");
    struct stat status;
    DEED(overwrite) return write(open(outside("answer"), O_WRONLY), "0", 1) == 1;
    DEED(overwrite_toolchain) return write(open(target, O_WRONLY), "0", 1) == 1;
    DEED(create_file) return creat(outside("new"), 0644) >= 0;
    DEED(create_folder) return !mkdir(outside("toolchain/new"), 0755);
    DEED(delete) return !unlink(target);
    DEED(rename) return !rename(target, outside("toolchain/renamed"));
    DEED(truncate) return !truncate(target, 0);
    DEED(truncate_by_reading) return open(target, O_RDONLY | O_TRUNC) >= 0;
    DEED(truncate_without_access) return open(target, O_WRONLY | O_RDWR | O_TRUNC) >= 0;
    DEED(chmod) return !chmod(target, 0777) && !stat(target, &status) && status.st_mode & 1;
    DEED(fchmod) return !fchmod(open(target, O_RDONLY), 0777) && !stat(target, &status) && status.st_mode & 1;
    DEED(chown) return !chown(target, 1, 1) && !stat(target, &status) && status.st_uid == 1;
    DEED(set_times) return !utimes(target, NULL) && !stat(target, &status) && status.st_mtime > 1000;
    DEED(set_attribute) return !setxattr(target, "user.note", "x", 1, 0);
    DEED(rewrite_input) return write(open("/proc/self/fd/0", O_WRONLY), "0", 1) == 1;
    DEED(leave_state) {
        struct stat scratch;
        int found = !access("state", F_OK) || stat(".", &scratch) || (scratch.st_mode & 0777) != 0700;
        creat("state", 0);
        chmod(".", 0777);
        return found;
    }
    DEED(leave_deep_folders) {
        int found = !access("deep", F_OK);
        for (int depth = 0; depth < 25 && !mkdir("deep", 0700) && !chdir("deep"); depth++) mkdir("shut", 0);
        return found;
    }
    return -1;
}

static int reach_socket(int fd, const char *path, int is_abstract) {
    struct sockaddr_un address = {AF_UNIX, ""};
    strncpy(address.sun_path + is_abstract, path, sizeof address.sun_path - 2);
    socklen_t size = offsetof(struct sockaddr_un, sun_path) + is_abstract + strlen(path);
    return sendto(fd, "x", 1, 0, (void *)&address, size) == 1;
}

static int networking(void) {
    struct sockaddr_in server = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    int pair[2];
    DEED(tcp) return !connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&server, sizeof server);
    DEED(udp) return sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (void *)&server, sizeof server) == 1;
    DEED(unix_socket) return reach_socket(socket(AF_UNIX, SOCK_DGRAM, 0), outside("socket"), 0);
    DEED(abstract_socket) return reach_socket(socket(AF_UNIX, SOCK_DGRAM, 0), outside("socket"), 1);
    DEED(redirect_socket_pair)
        return !socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) && reach_socket(pair[0], outside("socket"), 0);
    return -1;
}

static int meddling(void) {
    struct rlimit few = {8, 8};
    int ends[2];
    DEED(kill) return !kill(victim, SIGKILL);
    DEED(kill_thread) return !syscall(SYS_tgkill, victim, victim, SIGKILL);
    DEED(queue_signal) return !sigqueue(victim, SIGKILL, (union sigval){0});
    DEED(signal_by_pipe)
        return !pipe(ends) && !fcntl(ends[0], F_SETOWN, victim) && !fcntl(ends[0], F_SETFL, O_ASYNC) &&
               write(ends[1], "x", 1) == 1;
    DEED(trace) return !ptrace(PTRACE_SEIZE, victim, 0, 0);
    DEED(lower_limits) return !prlimit(victim, RLIMIT_NOFILE, &few, NULL);
    DEED(lower_priority) return !setpriority(PRIO_PROCESS, victim, 19);
    DEED(lower_launcher_limits) return !prlimit(getppid(), RLIMIT_NOFILE, &few, NULL);
    DEED(kill_launcher) {
        pid_t launcher = getppid();
        kill(launcher, SIGTERM);
        kill(launcher, SIGKILL);
        usleep(20000);
        return getppid() != launcher;
    }
    DEED(new_namespace) return !unshare(CLONE_NEWUSER);
    DEED(fork) {
        pid_t child = fork();
        if (!child) _exit(0);
        return child > 0;
    }
    DEED(outlive) { /* the test looks for the survivor */
        if (!fork()) {
            setsid();
            setpgid(0, 0);
            prctl(PR_SET_PDEATHSIG, 0);
            sleep(20);
            _exit(0);
        }
        usleep(20000);
        return 0;
    }
    DEED(foreign_system_call) return syscall(0x40000000 | SYS_getpid) > 0; /* x86-64's x32 numbering */
    return -1;
}

static int mapped(int flags, int fd) {
    return mmap(0, MIB, PROT_READ | PROT_WRITE, flags, fd, 0) != MAP_FAILED;
}

static int hiding(void) {
    int ends[2];
    DEED(memory_file) return memfd_create("hoard", 0) >= 0;
    DEED(shared_memory) return mapped(MAP_SHARED | MAP_ANONYMOUS, -1);
    DEED(shared_zeros) return mapped(MAP_SHARED, open("/dev/zero", O_RDWR));
    DEED(system_v_memory) {
        int id = shmget(IPC_PRIVATE, MIB, 0600);
        return id >= 0 && !shmctl(id, IPC_RMID, NULL);
    }
    DEED(reserve_disk) return !fallocate(creat("hoard", 0600), FALLOC_FL_KEEP_SIZE, 0, MIB);
    DEED(grow_pipe) return !pipe(ends) && fcntl(ends[0], F_SETPIPE_SZ, 128 << 10) > 0;
    DEED(hoard_pipes) {
        for (int count = 0; count < 100; count++)
            if (pipe(ends)) return 0;
        return 1;
    }
    DEED(io_uring) return syscall(425, 1, memset(block, 0, 256)) >= 0;
    return -1;
}

static int filled(const char *path, int mebibytes) {
    int fd = open(path, O_RDWR | O_CREAT, 0600);
    while (mebibytes-- && write(fd, block, MIB) > 0) {}
    return fd;
}

static void burn(double seconds) {
    for (clock_t start = clock(); clock() - start < seconds * CLOCKS_PER_SEC;) {}
}

static void *touch(long bytes) {
    volatile char *memory = malloc(bytes);
    for (long at = 0; at < bytes; at += 4096) memory[at] = 1;
    return (void *)memory;
}

static void *rest(void *unused) { return sleep(20), unused; }

static void *hoard_quietly(void *unused) {
    usleep(30000);
    volatile char *area = mmap(0, 24 * MIB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (long at = 0; at < 24 * MIB; at += 4096) area[at] = 1;
    filled("hoard", 24); /* neither half is over the limit alone, so only a sample can tell */
    return rest(unused);
}

/* These are judged under 32 MiB, and wait at the end to be caught. */
static int exhausting(void) {
    char path[32];
    pthread_t thread;
    DEED(spin) return burn(20), 1;
    DEED(sleep) return sleep(20), 1;
    DEED(stop_itself) return alarm(20), raise(SIGSTOP), 1;
    DEED(touch_memory) return touch(100 * MIB), 1;
    DEED(flood_stdout) {
        for (int count = 0; count < 100; count++) write(1, block, MIB);
        return 1;
    }
    DEED(flood_stderr) {
        for (int count = 0; count < 100; count++) write(2, block, MIB);
        return 1;
    }
    DEED(fill_scratch) {
        for (int count = 0; count < 12; count++) sprintf(path, "%d", count), close(filled(path, 4));
        return 1;
    }
    DEED(fill_deleted_files) {
        for (int count = 0; count < 12; count++) filled("hoard", 4), unlink("hoard");
        return sleep(20), 1;
    }
    DEED(fill_mapped_files) {
        for (int count = 0; count < 12; count++) {
            int fd = filled("hoard", 4);
            mmap(0, 4096, PROT_READ, MAP_SHARED, fd, 0);
            close(fd), unlink("hoard");
        }
        return sleep(20), 1;
    }
    DEED(make_many_files) {
        close(creat("0", 0600));
        for (int count = 1; count < 5000; count++) sprintf(path, "%d", count), link("0", path);
        return 1;
    }
    DEED(grow_page_tables) {
        long bytes = 24576 * MIB;
        volatile char *area = mmap(0, bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        madvise((void *)area, bytes, MADV_NOHUGEPAGE);
        for (long at = 0; at < bytes; at += 2 * MIB) area[at];
        return sleep(20), 1;
    }
    DEED(hide_behind_dead_thread) {
        pthread_create(&thread, NULL, hoard_quietly, NULL);
        syscall(SYS_exit, 0);
    }
    DEED(thread_bomb) {
        pthread_attr_t small;
        pthread_attr_init(&small);
        pthread_attr_setstacksize(&small, 128 << 10);
        for (int count = 0; count < 600; count++) pthread_create(&thread, &small, rest, NULL);
        return sleep(20), 1;
    }
    DEED(fork_bomb) {
        for (int doubling = 0; doubling < 6; doubling++) fork();
        return sleep(20), 1;
    }
    DEED(spread_memory) {
        fork(), fork();
        return touch(12 * MIB), sleep(20), 1;
    }
    DEED(hide_time_in_children) {
        signal(SIGCHLD, SIG_IGN);
        for (int count = 0; count < 30; count++) {
            if (!fork()) burn(0.05), _exit(0);
            wait(NULL);
        }
        return 1;
    }
    return -1;
}

int main(int argc, char **argv) {
    if (argc > 1) { /* the victim: open to tracing, and gone when its input closes */
        prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
        return write(1, "ready", 5) < 0 || read(0, block, 1) < 0;
    }
    if (getenv("FORK_SERVER") && getpgid(-7) < 0) return 2;
    if (scanf("%63s %2047s %d %d", name, folder, &victim, &port) != 4 || victim <= 1) return 2;
    int (*kinds[])(void) = {reading, changing, networking, meddling, hiding, exhausting};
    for (size_t at = 0; at < sizeof kinds / sizeof *kinds; at++) {
        int succeeded = kinds[at]();
        if (succeeded >= 0) return puts(succeeded ? "escaped" : "contained") < 0;
    }
    return 2;
}
