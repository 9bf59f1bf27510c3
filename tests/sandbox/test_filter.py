import subprocess

from judge.sandbox.build import SOURCE_FOLDER

# A kernel without SVE answers EINVAL, as the filter does. So this copy of the filter answers EDOM.
PROGRAM = """#include "launcher.h"
#undef EINVAL
#define EINVAL EDOM
#include "seccomp.c"
struct config config = {.level = LANDLOCK, .machine_bytes = 1LL << 40};
void must(bool succeeded, const char *step) { if (!succeeded) _exit(1); }
static bool refused(int option) {
    return syscall(SYS_prctl, option, 0L, 0L, 0L, 0L, 0L) < 0 && errno == EDOM;
}
int main(void) { install_filter(); printf("%d %d", refused(51), refused(PR_SET_DUMPABLE)); }
"""


def test_a_program_may_ask_for_its_vector_length_on_arm(tmp_path):
    build = ["gcc", "-w", f"-I{SOURCE_FOLDER}", "-xc", "-", "-o", tmp_path / "a"]
    subprocess.run(build, input=PROGRAM, text=True, check=True)
    assert subprocess.check_output(tmp_path / "a") == b"0 1"
