"""What a run under the sanitizers must not change in a counterexample."""

from support import judge_cli, sum_problem, write


def test_a_program_that_does_not_build_under_the_sanitizers_keeps_its_verdict(tmp_path):
    source = "#ifdef __SANITIZE_ADDRESS__\n#error\n#endif\nint main() {}"
    sum_problem(write(tmp_path, {"a.c": source}) / "p")
    done = judge_cli("run", "p", "a.c", cwd=tmp_path)
    assert done.returncode == 1 and "WA  a.c" in done.stdout and "Expected" in done.stdout


def test_a_wrong_answer_is_not_blamed_on_a_stack_that_only_the_sanitizer_overflows(tmp_path):
    source = """
        #include <stdio.h>
        #ifdef __SANITIZE_ADDRESS__
        #define FRAME 1000000
        #else
        #define FRAME 1
        #endif
        int depth(int n) {
            volatile char frame[FRAME];
            frame[0] = 1;
            return n ? depth(n - 1) + frame[0] : 0;
        }
        int main() { printf("%d\\n", depth(5000)); }
    """
    sum_problem(write(tmp_path, {"a.c": source}) / "p")
    done = judge_cli("run", "p", "a.c", cwd=tmp_path)
    assert "WA  a.c" in done.stdout and "recursion" not in done.stdout
