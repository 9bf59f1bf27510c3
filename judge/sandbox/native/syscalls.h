/* System calls that act only on the caller, or on files that the mounts or Landlock guard.
 *
 * Left out on purpose: sockets with addresses; ptrace and its kin; memfd, System V and POSIX IPC, keys,
 * vmsplice, fallocate and io_uring, which hold memory or disk unseen; links and device nodes, which would
 * mislead the judge when it reads a writable mount; attributes, priorities, sessions, mounts, namespaces. */
#define S(name) __NR_##name

static const int harmless_calls[] = {
    /* Old kernels search this list in order, so the busiest come first. */
    S(read), S(write), S(futex), S(brk), S(munmap), S(mprotect), S(madvise), S(mremap), S(readv), S(writev),
    S(lseek), S(close), S(fstat), S(newfstatat), S(pread64), S(pwrite64), S(preadv), S(pwritev),
    S(msync), S(mincore), S(membarrier), S(get_mempolicy),

    S(statx), S(statfs), S(fstatfs), S(faccessat), S(readlinkat), S(getdents64), S(getcwd), S(chdir),
    S(fchdir), S(mkdirat), S(unlinkat), S(linkat), S(renameat), S(renameat2), S(ftruncate), S(fsync),
    S(fdatasync), S(fadvise64), S(flock), S(sendfile), S(umask), S(dup), S(dup3), S(pipe2),

    S(ppoll), S(pselect6), S(epoll_create1), S(epoll_ctl), S(epoll_pwait), S(eventfd2), S(signalfd4),
    S(timerfd_create), S(timerfd_settime), S(timerfd_gettime),
    S(sendto), S(recvfrom), S(recvmsg), S(shutdown), S(getsockname), S(getpeername), S(getsockopt),

    S(rt_sigaction), S(rt_sigprocmask), S(rt_sigreturn), S(rt_sigsuspend), S(rt_sigpending),
    S(rt_sigtimedwait), S(sigaltstack), S(restart_syscall),
    S(kill), S(tkill), S(tgkill), /* the pid namespace, Landlock or confine_signals limits the target */

    S(clock_gettime), S(clock_getres), S(clock_nanosleep), S(nanosleep), S(gettimeofday), S(times),
    S(getitimer), S(setitimer), S(timer_create), S(timer_settime), S(timer_gettime), S(timer_getoverrun),
    S(timer_delete),

    S(execve), S(exit), S(exit_group), S(wait4), S(waitid), S(set_tid_address), S(set_robust_list),
    S(getpid), S(getppid), S(gettid), S(getpgid), S(getsid), S(getuid), S(geteuid), S(getgid), S(getegid),
    S(getresuid), S(getresgid), S(getgroups), S(capget), S(getrusage), S(getrlimit), S(setrlimit),
    S(getpriority), S(uname), S(sysinfo), S(getrandom), S(getcpu), S(sched_yield), S(sched_getaffinity),
    S(sched_getparam), S(sched_getscheduler), S(sched_get_priority_min), S(sched_get_priority_max),
    /* posix_spawn and make reset these; without capabilities they can only keep the ids they have. */
    S(setuid), S(setgid), S(setresuid), S(setresgid),
#ifdef __NR_rseq
    S(rseq),
#endif
#ifdef __x86_64__
    S(arch_prctl), S(stat), S(lstat), S(access), S(readlink), S(getdents), S(creat), S(mkdir), S(rmdir),
    S(unlink), S(link), S(rename), S(dup2), S(pipe), S(poll), S(select), S(epoll_create), S(epoll_wait),
    S(eventfd), S(alarm), S(pause), S(time), S(getpgrp),
#endif
};

/* Landlock does not guard a file's mode, owner or times. Linkers and `cp` stop if these fail. */
static const int mode_calls[] = {
    S(fchmod), S(fchmodat),
#ifdef __x86_64__
    S(chmod),
#endif
};
static const int owner_and_time_calls[] = {
    S(fchown), S(fchownat), S(utimensat),
#ifdef __x86_64__
    S(chown), S(lchown), S(utime), S(utimes), S(futimesat),
#endif
};

/* Callers take "this file system cannot" in their stride. */
static const int unsupported_calls[] = {
    S(fallocate), S(getxattr), S(lgetxattr), S(fgetxattr), S(listxattr), S(llistxattr), S(flistxattr),
    S(setxattr), S(lsetxattr), S(fsetxattr),
};
