"""The inputs that a package leaves to its generators."""

import io
import tarfile
from collections.abc import Mapping, Sequence
from dataclasses import replace

from judge.engine.jobs import Case, Job
from judge.files.text import clean_test_data
from judge.judging.judge import Judge
from judge.judging.own_programs import excerpt, outcomes_of, tool_job
from judge.model.errors import Errors, Location, ProblemError
from judge.model.problem import Generation, Settings, StoredTest
from judge.model.program import ProgramRef
from judge.model.verdict import Verdict

# Only a program's output leaves the sandbox, so the files that it writes come out as a tar archive.
_PACKING = ("/bin/sh", "-c", '"$@" >&2 && exec tar -cf - .', "sh")


def generated_inputs(judge: Judge, tests: Sequence[StoredTest]) -> dict[str, str]:
    """The digest of each such input, by its test's name."""
    generations = {test.name: test.generation for test in tests if test.generation}
    outputs = dict.fromkeys(generations, judge.store.put(b""))
    for step in range(max(len(each.pipeline) for each in generations.values())):
        running = {name: each for name, each in generations.items() if step < len(each.pipeline)}
        outputs |= _run_step(judge, running, step, outputs)
    for name, generation in generations.items():
        data = judge.store.get(outputs[name])
        if generation.file:
            data = _written_file(data, generation)
        outputs[name] = judge.store.put(clean_test_data(data))
    return outputs


def _run_step(
    judge: Judge, generations: Mapping[str, Generation], step: int, inputs: Mapping[str, str]
) -> dict[str, str]:
    """One job for each generator, and one case for each of its different commands."""
    calls: dict[tuple[ProgramRef, bool], dict[Case, list[str]]] = {}
    for name, generation in generations.items():
        ref = generation.pipeline[step]
        packs = bool(generation.file) and step == len(generation.pipeline) - 1
        case = Case(inputs[name], settings=Settings(program_args=ref.args))
        calls.setdefault((replace(ref, args=()), packs), {}).setdefault(case, []).append(name)
    jobs = [_job(judge, ref, packs, list(cases)) for (ref, packs), cases in calls.items()]
    tasks = judge.run(jobs, "Running generators", sum(len(job.cases) for job in jobs))
    outputs: dict[str, str] = {}
    with Errors() as errors:
        for ((ref, _), cases), task in zip(calls.items(), tasks, strict=True):
            for (case, names), outcome in zip(cases.items(), outcomes_of(task, ref), strict=True):
                if outcome.judgement.verdict is not Verdict.AC:
                    called = " ".join((ref.path.stem, *case.settings.program_args))
                    message = f'the generator "{called}" fails on {names[0]}: {outcome.judgement.message}'
                    stderr = excerpt(judge.store.get(outcome.stderr))
                    errors.add(ProblemError(message, Location(str(ref.path)), stderr), names[0])
                outputs |= dict.fromkeys(names, outcome.output)
    return outputs


def _job(judge: Judge, ref: ProgramRef, packs: bool, cases: Sequence[Case]) -> Job:
    job = tool_job(judge, ref, cases)
    if not packs:
        return job
    language = replace(job.code.language, run=(*_PACKING, *job.code.language.run))
    return replace(job, code=replace(job.code, language=language))


def _written_file(packed: bytes, generation: Generation) -> bytes:
    """A generator may pad a test's number with zeros."""
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        for member in archive:
            name = member.name.removeprefix("./")
            if name.lstrip("0") == generation.file.lstrip("0") and member.isfile():
                file = archive.extractfile(member)
                assert file
                return file.read()
    ref = generation.pipeline[-1]
    called = " ".join((ref.path.stem, *ref.args))
    raise ProblemError(
        f'the generator "{called}" writes no file "{generation.file}"', Location(str(ref.path))
    )
