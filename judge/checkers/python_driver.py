"""Turns a file that defines `check(input, output, answer)` into an ICPC output validator.

It runs in the sandbox, beside that file, and uses the standard library only.
"""

import runpy
import sys
from pathlib import Path

CHECKER = "checker.py"


def main() -> int:
    input_path, answer_path, feedback = map(Path, sys.argv[1:4])
    data = (input_path.read_bytes(), sys.stdin.buffer.read(), answer_path.read_bytes())
    check = runpy.run_path(str(Path(__file__).parent / CHECKER)).get("check")
    if check is None:
        raise TypeError("the checker must define check(input, output, answer)")
    try:
        result = check(*(each.decode("utf-8", "backslashreplace") for each in data))
    except AssertionError as error:
        result = False, str(error)
    share, message = result if isinstance(result, tuple) else (result, "")
    if not isinstance(share, (bool, int, float)) or not 0 <= share <= 1:
        raise TypeError(f"check() must return True, False or a share from 0 to 1, not {share!r}")
    (feedback / "teammessage.txt").write_text(str(message), "utf-8", "backslashreplace")
    if 0 < share < 1:
        (feedback / "score_multiplier.txt").write_text(str(share))
    return 42 if share else 43


if __name__ == "__main__":
    sys.exit(main())
