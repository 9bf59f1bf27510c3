"""gridjudge: an online-judge style grader. The names in `__all__` are its public Python API."""

# Every command imports this file, so the API, and even `typing`, load only when they are asked for.
TYPE_CHECKING = False

__all__ = [
    "JudgeError",
    "Problem",
    "SubmissionResult",
    "Verdict",
    "judge_file",
    "load_problem",
    "valid_inputs",
]

if TYPE_CHECKING:
    from judge.api import (
        JudgeError,
        Problem,
        SubmissionResult,
        Verdict,
        judge_file,
        load_problem,
        valid_inputs,
    )
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'judge' has no attribute {name!r}")
        from judge import api

        return getattr(api, name)

    def __dir__():
        return sorted({*globals(), *__all__})
