"""Which of a student's files is the program for each problem. Names propose, and runs confirm or refute."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.judging.exercise import language_refusal
from judge.judging.judge import Judge
from judge.judging.submissions import judge_programs
from judge.languages.file_names import is_never_an_answer, unnumbered
from judge.languages.programs import PossibleProgram, possible_programs
from judge.languages.roles import SourceRole
from judge.languages.selection import MAX_SELECTIONS
from judge.model.classroom import Assignment, HandIn, ProgramChoice
from judge.model.errors import SubmissionError
from judge.model.problem import Suite
from judge.model.program import Program, SourceFile
from judge.model.verdict import Verdict
from judge.workflows.grading.doubts import reasons_to_doubt
from judge.workflows.grading.owners import may_be_for, owners_of
from judge.workflows.grading.packed_copies import only_repeats


@dataclass(frozen=True, slots=True)
class _Trial:
    score: float
    is_accepted: bool
    passes_samples: bool  # never true of a problem that has none


def _listed(options: Sequence[PossibleProgram]) -> str:
    return ", ".join(option.selection.label for option in options[:5]) + (", ..." if options[5:] else "")


class Chooser:
    """It chooses for one submission. Whatever these rules leave open needs attention.

    1. The likeliest program by its files' names and contents is taken.
    2. Of equally likely ones, the one that passes the samples is taken.
    3. None is taken if another scores more, or if it fails and looks like no answer.
    4. For a problem that no file is named for, a file of no problem counts if it passes the samples.
    """

    def __init__(
        self,
        judge: Judge,
        assignment: Assignment,
        suites: Sequence[Suite],
        sent: HandIn,
        files: Sequence[SourceFile],
        class_size: int,
    ) -> None:
        self._judge, self._suites, self._sent, self._class_size = judge, suites, sent, class_size
        self._patterns = [assigned.patterns for assigned in assignment.problems]
        self._files = files
        self._owners = owners_of((file.name for file in self._files), self._patterns)
        self._chosen: dict[int, PossibleProgram] = {}
        self._trials: dict[tuple[int, Program], _Trial] = {}

    def choices(self) -> tuple[ProgramChoice, ...]:
        """First for the problems that have files named for them, then for the rest from what is left."""
        problems = range(len(self._suites))
        named = [
            index
            for index in problems
            if not self._files or any(index in each for each in self._owners.values())
        ]
        found = {}
        for index in [*named, *(index for index in problems if index not in named)]:
            try:
                found[index] = self._named(index) if index in named else self._unnamed(index, named)
            except SubmissionError as error:
                found[index] = ProgramChoice(
                    trouble=". ".join(filter(None, (error.message, error.hint))).rstrip(".")
                )
        for index in problems:
            if index not in named and not found[index].program and not found[index].trouble:
                found[index] = ProgramChoice(trouble=self._unexplained())
        return tuple(found[index] for index in problems)

    def _options(self, index: int, files: Sequence[SourceFile], foreign: set[str]) -> list[PossibleProgram]:
        problem = self._suites[index].problem
        names = problem.name, problem.title
        return possible_programs(
            self._sent.path,
            files,
            self._judge.config,
            main_names=names,
            foreign=foreign,
            exercise=problem.exercise,
        )

    def _named(self, index: int) -> ProgramChoice:
        own = [file for file in self._files if index in self._owners[file.name]]
        own_options = self._options(index, own, set())
        if not (foreign := self._owners.keys() - {file.name for file in own}):
            return self._choose(index, own_options)
        options = [
            option
            for option in self._options(index, self._files, foreign)
            if index in (self._owners[option.selection.start.name] or {index})
        ]
        if not options or options[0].selection.start.name in foreign:  # its own files have no `main`
            options = options or own_options
            return self._choose(index, options, "no file that is named for this problem can start")
        return self._choose(index, options)

    def _choose(self, index: int, options: Sequence[PossibleProgram], remark: str = "") -> ProgramChoice:
        options = self._in_accepted_languages(index, options)
        best, reason = self._likeliest(index, options)
        others = [option for option in options if option is not best]
        self._check_none_scores_more(index, best, others)
        self._check_is_an_answer(index, best)
        self._chosen[index] = best
        own_parts = {source.name for source in best.selection.used[1:]}
        others = [option for option in others if option.selection.start.name not in own_parts]
        notes = [remark, f"graded {best.selection.label}, not {_listed(others)}, {reason}" if others else ""]
        program = self._with_or_without_data(index, best)
        if program is not best.program:
            notes.append("graded without its data files, with which it fails the samples")
        return ProgramChoice(program, note="; ".join(filter(None, notes)), sent=tuple(self._owners))

    def _likeliest(self, index: int, options: Sequence[PossibleProgram]) -> tuple[PossibleProgram, str]:
        """Returns it with the reason, for the note."""
        tied = [option for option in options if option.selection.rank == options[0].selection.rank]
        if len(tied) == 1:
            return tied[0], "by the files' names and contents"
        passing = [option for option in tied if self._trial(index, option.program).passes_samples]
        self._check_one_student(tied, passing)
        finalists = passing or tied
        scores = {self._trial(index, option.program).score for option in finalists}
        if len(scores) > 1 or len(tied) == MAX_SELECTIONS:
            message = f"there are {len(finalists)} separate programs, and the samples do not decide"
            raise SubmissionError(f"{message}: {_listed(finalists)}", hint="Keep one of them")
        if len(finalists) == 1:
            return finalists[0], "as it alone passes the samples"
        return finalists[0], "and the choice changes no score"

    def _check_none_scores_more(
        self, index: int, best: PossibleProgram, others: Sequence[PossibleProgram]
    ) -> None:
        if not others or (own := self._trial(index, best.program)).is_accepted:
            return
        if better := [option for option in others if self._trial(index, option.program).score > own.score]:
            message = f"{best.selection.label} seems to be the program, but {_listed(better)} scores more"
            raise SubmissionError(message, hint="Keep the one that is meant")

    def _check_is_an_answer(self, index: int, option: PossibleProgram) -> None:
        """Also a lone candidate may be a tester, where the real answer cannot be read or was not sent."""
        unread = [
            file.name
            for file in self._files
            if file.name in option.unread
            and index in (self._owners[file.name] or {index})
            and not only_repeats(file, self._files)
        ]
        reasons = reasons_to_doubt(option.selection, self._suites[index], unread)
        if reasons and not self._answers_problem(index, option):
            message = f"{option.selection.label} fails, and may not be the answer: {'; '.join(reasons)}"
            raise SubmissionError(message, hint="Put the answer there as a source file, or grade by hand")

    def _in_accepted_languages(self, index: int, options: Sequence[PossibleProgram]) -> list[PossibleProgram]:
        """Beside a likely program in another language, one that is accepted must show that it is meant."""
        exercise = self._suites[index].problem.exercise
        accepted = [option for option in options if exercise.accepts(option.program.language)]
        refused = [option for option in options if option not in accepted]
        if not refused or (accepted and accepted[0].selection.role < refused[0].selection.role):
            return accepted
        if any(self._answers_problem(index, option) for option in accepted):
            return accepted
        reason = language_refusal(exercise, refused[0].program.language, self._judge.config)
        hint = "Grade it by hand, or allow the language in problem.yaml"
        raise SubmissionError(f"{reason}: {refused[0].selection.label}", hint=hint)

    def _check_one_student(self, tied: Sequence[PossibleProgram], passing: Sequence[PossibleProgram]) -> None:
        def count(options: Sequence[PossibleProgram]) -> int:
            return len({unnumbered(option.selection.start.name) for option in options})

        if self._sent.may_be_several and (count(passing or tied) > 1 or count(tied) > self._class_size):
            message = f"there are {len(tied)} separate programs, perhaps of several students: {_listed(tied)}"
            raise SubmissionError(message, hint="Keep one of them, or give --roster or --layout")

    def _with_or_without_data(self, index: int, option: PossibleProgram) -> Program:
        """A program may read the student's own test file where there is one, and else the standard input."""
        program = option.program
        code = b"".join(file.data for file in program.sources)
        named = {name for name in program.data_names if name.rpartition("/")[2].encode() in code}
        if not named or self._trial(index, program).is_accepted:
            return program
        files = tuple(file for file in program.files if file.name not in named)
        bare = replace(program, files=files, data_names=program.data_names - named)
        return bare if self._trial(index, bare).score > self._trial(index, program).score else program

    def _unnamed(self, index: int, named: Sequence[int]) -> ProgramChoice:
        """A file of no problem counts if it passes the samples. Another problem's is only pointed out."""
        try:
            options = self._options(index, self._files, set(self._owners))
        except SubmissionError:
            return ProgramChoice()
        chosen = {option.selection.start.name for option in self._chosen.values()}
        settled = {
            option.selection.start.name
            for other, option in self._chosen.items()
            if other in named and self._answers_problem(other, option)
        }
        passing = []
        for option in options:
            name = option.selection.start.name
            if name in settled or (name not in chosen and option.selection.role > SourceRole.AUXILIARY):
                continue
            trial = self._trial(index, option.program)
            if name in chosen or self._owners[name]:
                if trial.passes_samples or (trial.score and may_be_for(name, self._patterns[index])):
                    message = f"no file is named for this problem alone, but {name} passes tests of it"
                    raise SubmissionError(message, hint="Name each file for its problem")
            elif trial.passes_samples:
                passing.append(option)
        if not passing:
            return ProgramChoice()
        label = _listed(passing)
        return self._choose(
            index, passing, f"no file is named for this problem, but {label} passes its samples"
        )

    def _answers_problem(self, index: int, option: PossibleProgram) -> bool:
        """Says whether it passes the samples, or all the tests where there are no samples."""
        trial = self._trial(index, option.program)
        return trial.passes_samples or trial.is_accepted

    def _unexplained(self) -> str:
        """Why a problem without a file may have been answered all the same."""
        used = {source.name for option in self._chosen.values() for source in option.selection.used}
        code = "".join(source.text for option in self._chosen.values() for source in option.selection.used)
        spare = [
            name
            for name, owners in self._owners.items()
            if not (owners or name in used or name.rpartition("/")[2] in code)
            and not (self._chosen and is_never_an_answer(name))
        ]
        for index, chosen in self._chosen.items():
            spare += [
                option.selection.start.name
                for option in self._options(index, self._files, set())
                if option.selection.role is SourceRole.PROGRAM
                and index in self._owners[option.selection.start.name]
                and option.selection.start.name not in used
                and option.selection.start.text != chosen.selection.start.text
            ]
        if not spare:
            return ""
        names = ", ".join(spare[:5])
        return f"no file is named for this problem, but these count for none: {names}. Rename or remove them"

    def _trial(self, index: int, program: Program) -> _Trial:
        if (index, program) not in self._trials:
            suite = self._suites[index]
            (result,) = judge_programs(self._judge, suite, [program])
            if result.score is None:
                message = "there is a choice of programs, and one of them could not be judged"
                raise SubmissionError(message, hint="Keep one of them, or see `judge doctor`")
            verdicts = {
                case.verdict for test, case in zip(suite.tests, result.cases, strict=True) if test.sample
            }
            trial = _Trial(result.score, result.verdict is Verdict.AC, verdicts == {Verdict.AC})
            self._trials[index, program] = trial
        return self._trials[index, program]
