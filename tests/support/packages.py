"""Small ICPC packages for tests. The task is to print twice the number that is read."""

MODERN = "problem_format_version: 2025-09\nname: Twice\n"
RIGHT = "print(2 * int(input()))\n"
WRONG = "print(2 + int(input()))\n"  # right on 2 only


def cases(folder, *numbers):
    files = {f"data/{folder}/{n}.in": f"{n}\n" for n in numbers}
    return files | {f"data/{folder}/{n}.ans": f"{2 * n}\n" for n in numbers}


def package_files(metadata="name: Twice\n", files=None):
    """One secret test is added unless `files` has some."""
    files = {"problem.yaml": metadata, "submissions/accepted/right.py": RIGHT, **(files or {})}
    has_secret = any(name.startswith("data/secret/") and name.endswith(".in") for name in files)
    return cases("sample", 2) | ({} if has_secret else cases("secret", 5)) | files
