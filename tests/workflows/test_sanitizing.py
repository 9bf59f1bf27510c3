"""A counterexample is shown even when its run under the sanitizers cannot be made."""

from support import judge_cli, sum_problem, write


def test_a_program_that_does_not_build_under_the_sanitizers_keeps_its_verdict(tmp_path):
    source = "#ifdef __SANITIZE_ADDRESS__\n#error\n#endif\nint main() {}"
    sum_problem(write(tmp_path, {"a.c": source}) / "p")
    done = judge_cli("run", "p", "a.c", cwd=tmp_path)
    assert done.returncode == 1 and "WA  a.c" in done.stdout and "Expected" in done.stdout
