"""What a search moves towards: more time, more memory, and extreme answers."""

from judge.generate.corpus import Score, answer_objective
from judge.judging.probe import ProbeRun


def run_objective(run: ProbeRun) -> dict[str, Score]:
    return {"time": (run.usage.cpu_ms,), "memory": (run.usage.peak_bytes,), **answer_objective(run.expected)}
