/* The folders that programs can write: how much they hold, and putting them right after a run. */
#include "launcher.h"

#include <sys/file.h>
#include <sys/sendfile.h>

#define TOO_MUCH (INT64_MAX / 4)
enum { MAX_DEPTH = 32, BYTES_PER_FILE = 1024 };

static int scratch_fd;
static mode_t scratch_mode;
static int64_t furnished_bytes; /* what scratch held before the program started */

static void set_mode(int parent, const char *name, mode_t mode) {
    unfiltered(SYS_fchmodat, parent, (long)name, mode, 0);
}

/* Opens a folder even if a program has taken its permissions away. */
static DIR *enter(int parent, const char *name) {
    struct stat status;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) || !S_ISDIR(status.st_mode)) return NULL;
    if (~status.st_mode & S_IRWXU) set_mode(parent, name, status.st_mode | S_IRWXU);
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return fd < 0 ? NULL : fdopendir(fd);
}

static const char *next_name(DIR *folder) {
    for (struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") && strcmp(entry->d_name, "..")) return entry->d_name;
    return NULL;
}

/* Returns the bytes held, or TOO_MUCH past the limits on count and depth. Adds `grant` to files' modes. */
static int64_t walk(int parent, const char *path, int depth, int *files_left, mode_t grant) {
    DIR *folder = enter(parent, path);
    if (!folder) return 0;
    int64_t total = 0;
    struct stat status;
    for (const char *name; total < TOO_MUCH && (name = next_name(folder));) {
        if (fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW)) continue;
        total += status.st_blocks * 512;
        if (--*files_left < 0 || depth > MAX_DEPTH) total = TOO_MUCH;
        else if (S_ISDIR(status.st_mode)) total += walk(dirfd(folder), name, depth + 1, files_left, grant);
        else if (S_ISREG(status.st_mode) && ~status.st_mode & grant)
            set_mode(dirfd(folder), name, status.st_mode | grant);
    }
    closedir(folder);
    return SMALLER(total, TOO_MUCH);
}

/* A folder that lies too deep moves to the top for the next pass, so depth costs no stack or descriptors. */
static void empty_once(int parent, const char *path, int depth, int top, bool *moved) {
    DIR *folder = enter(parent, path);
    if (!folder) return;
    int fd = dirfd(folder);
    for (const char *name; (name = next_name(folder));) {
        if (!unlinkat(fd, name, 0)) continue;
        if (depth < MAX_DEPTH) {
            empty_once(fd, name, depth + 1, depth ? top : fd, moved);
            unlinkat(fd, name, AT_REMOVEDIR);
        } else {
            char fresh[32];
            snprintf(fresh, sizeof fresh, "%lld", (long long)now_ns());
            set_mode(fd, name, S_IRWXU);
            *moved |= !renameat(fd, name, top, fresh);
        }
    }
    closedir(folder);
}

static void empty(const char *path) {
    for (bool moved = true; moved;) {
        moved = false;
        empty_once(AT_FDCWD, path, 0, -1, &moved);
    }
}

/* Programs cannot set a time, so a scratch folder still dated 1970 is untouched. */
static void mark_scratch_unused(void) {
    struct timespec epoch[2] = {{0, 0}, {0, 0}};
    unfiltered(SYS_utimensat, scratch_fd, 0, (long)epoch, 0);
}

static bool scratch_is_used(void) {
    struct stat status;
    return fstat(scratch_fd, &status) || status.st_mtime != 0 || status.st_mode != scratch_mode;
}

/* Called once the launcher is the user that programs run as, who must own scratch. */
void open_folders(void) {
    struct stat status;
    if (mkdir(config.scratch, S_IRWXU) && errno != EEXIST) die("create", config.scratch);
    scratch_fd = open(config.scratch, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (scratch_fd < 0 || fstat(scratch_fd, &status)) die("open", config.scratch);
    scratch_mode = status.st_mode;
    flock(scratch_fd, LOCK_SH); /* tells other judges that this folder is in use */
    mark_scratch_unused();
}

static int64_t held_in_scratch(void) {
    int files_left = MAX_FILES;
    struct statvfs status;
    if (!scratch_is_used()) return 0;
    if (config.level != NAMESPACES) return walk(AT_FDCWD, config.scratch, 0, &files_left, 0);
    must(!fstatvfs(scratch_fd, &status), "measure the scratch folder");
    int64_t files = status.f_files - status.f_ffree;
    if (files > MAX_FILES) return TOO_MUCH;
    return (status.f_blocks - status.f_bfree) * status.f_frsize + files * BYTES_PER_FILE;
}

int64_t scratch_bytes(void) {
    int64_t added = held_in_scratch() - furnished_bytes;
    return LARGER(added, 0);
}

static bool copy_file(const char *source, const char *target) {
    int from = open(source, O_RDONLY | O_CLOEXEC), to = open(target, O_WRONLY | O_CREAT | O_CLOEXEC, 0755);
    ssize_t sent = -1;
    while (from >= 0 && to >= 0 && (sent = sendfile(to, from, NULL, 1 << 30)) > 0) {}
    return sent == 0 && !close(from) && !close(to);
}

/* Copies, so that a program may overwrite its own files, and the next run still finds them whole. */
void furnish_scratch(void) {
    bool furnished = false;
    for (const struct entry *entry = config.entries; entry < config.entries + config.entry_count; entry++) {
        if (entry->kind != 'c' && entry->kind != 's') continue;
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", config.scratch, entry->target);
        if (strchr(entry->target, '/')) make_parents(path);
        bool made = entry->kind == 'c' ? copy_file(entry->source, path)
                                       : !unfiltered(SYS_symlinkat, (long)entry->source, AT_FDCWD, (long)path, 0);
        if (!made) die("fill the working folder with", entry->target);
        furnished = true;
    }
    furnished_bytes = furnished ? held_in_scratch() : 0;
}

static int64_t walk_mount(const struct entry *entry, mode_t grant) {
    int files_left = 4 * MAX_FILES;
    return entry->kind == 'w' ? walk(AT_FDCWD, entry->target, 0, &files_left, grant) : 0;
}

/* What the fullest writable mount holds. */
int64_t written_bytes(void) {
    int64_t most = 0;
    for (int at = 0; at < config.entry_count; at++) {
        int64_t held = walk_mount(&config.entries[at], 0);
        most = LARGER(most, held);
    }
    return most;
}

static bool is_inside(const char *path, const char *folder) {
    return !strncmp(path, folder, strlen(folder)) && path[strlen(folder)] == '/';
}

/* Whether the file was on the host's disk, where only a walk would have seen it. */
static bool was_in_walked_folder(const char *path) {
    for (int at = 0; at < config.entry_count; at++)
        if (config.entries[at].kind == 'w' && is_inside(path, config.entries[at].target)) return true;
    return config.level != NAMESPACES && is_inside(path, config.scratch);
}

/* Files that are deleted but still open or mapped. A mapping does not tell its file's size, so a deleted
 * file that is only mapped counts as too much. */
int64_t unlinked_bytes(pid_t task) {
    bool writes_to_disk = config.level != NAMESPACES && scratch_is_used();
    for (int at = 0; at < config.entry_count; at++) writes_to_disk |= config.entries[at].kind == 'w';
    if (!writes_to_disk) return 0;

    char path[64], line[PATH_MAX + 128];
    unsigned long open_inodes[MAX_DESCRIPTORS], inode;
    size_t open_count = 0;
    int64_t total = 0;
    snprintf(path, sizeof path, "%d/fd", task);
    DIR *descriptors = opendir(path);
    if (!descriptors) return 0;
    for (const char *name; open_count < COUNT(open_inodes) && (name = next_name(descriptors));) {
        struct stat status;
        if (fstatat(dirfd(descriptors), name, &status, 0) || status.st_nlink) continue;
        ssize_t length = readlinkat(dirfd(descriptors), name, line, sizeof line - 1);
        line[LARGER(length, 0)] = '\0';
        if (!was_in_walked_folder(line)) continue;
        open_inodes[open_count++] = status.st_ino;
        total += status.st_blocks * 512;
    }
    closedir(descriptors);

    /* Only where there is one process: a compiler may well keep a deleted temporary file mapped. */
    snprintf(path, sizeof path, "%d/maps", task);
    FILE *maps = config.mode == MAY_FORK || config.level == NONE ? NULL : fopen(path, "re");
    while (maps && fgets(line, sizeof line, maps)) {
        char *file = strchr(line, '/');
        if (!file || !strstr(file, " (deleted)\n") || !was_in_walked_folder(file)) continue;
        bool is_open = sscanf(line, "%*s %*s %*s %*s %lu", &inode) != 1;
        for (size_t at = 0; at < open_count; at++) is_open |= open_inodes[at] == inode;
        if (!is_open) total = TOO_MUCH;
    }
    if (maps) fclose(maps);
    return total;
}

/* Empties scratch, and leaves what is in writable mounts readable and deletable by the judge. */
void tidy_folders(void) {
    if (scratch_is_used()) {
        empty(config.scratch);
        set_mode(AT_FDCWD, config.scratch, scratch_mode);
        int files_left = 0;
        must(!walk(AT_FDCWD, config.scratch, 0, &files_left, 0), "empty the scratch folder");
        mark_scratch_unused();
    }
    /* Under Landlock chmod does nothing, so a linker's output is made executable here. */
    mode_t grant = config.level == LANDLOCK ? S_IRWXU : S_IRUSR | S_IWUSR;
    for (int at = 0; at < config.entry_count; at++)
        if (walk_mount(&config.entries[at], grant) == TOO_MUCH) empty(config.entries[at].target);
}

void remove_scratch(void) {
    if (config.level != NAMESPACES) rmdir(config.scratch);
}
