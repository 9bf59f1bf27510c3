"""What is known of why a run failed.

A program can say anything, also what a hidden test holds. So what it says is kept in `ProgramText`, apart
from the values of the closed lists here, which are all that a student may learn of a hidden test.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum


class Mistake(StrEnum):
    """A likely cause of a failure. Its value is the hint that the program's author gets."""

    IDLE = "The program sleeps, or waits for input that never comes."
    NO_FLUSH = "Both sides were waiting. Flush the output after every line, and read each reply."
    TRY_PYPY = (
        "PyPy is installed, and often runs the same loops several times faster. "
        "To try it, start the file with the line `#!/usr/bin/env pypy3`."
    )
    RECURSION = "The recursion does not end, or goes too deep."
    RECURSION_LIMIT = "Python stops at 1,000 nested calls unless sys.setrecursionlimit raises that."
    NO_MODULE = "Only the standard library is available."
    OPENS_FILE = "The program opens a file. Use standard input (stdin) and standard output."
    READS_TOO_MUCH = "The program reads more input than there is."
    EXIT_CODE = (
        "The output is right, but the exit code must be 0. In C and C++, declare `int main` and return 0."
    )
    PROMPT = "The answer is right, but comes after other text. Print it with no prompt or label."
    NO_FUNCTION = "The program lacks a function that the exercise calls. Check its name in the statement."
    WRONG_PARAMETERS = "Give the function the parameters that the statement lists."
    FUNCTION_READS_INPUT = "A function gets its values as arguments. It must not read input."
    FUNCTION_EXITS = "A function must return to its caller. It must not end the program."
    FAILS_WHILE_LOADING = "The lines outside the functions run first. Remove them, or mend them."
    PRINTS_RESULT = "Printing a value does not return it: use `return`, not `print`."
    NO_RETURN = "A function that ends without `return` returns None."
    WRONG_TYPE = "The result does not have the type that is expected."
    ARGUMENTS_COUNT = "What the function leaves in its arguments counts too."
    PRINTS_COUNT = "What the function prints counts too."
    WRONG_EXCEPTION = "The statement says when a call must raise an exception, and which one."
    WRONG_EXIT_STATUS = "The exit status counts too: it is what `main` returns, or what is given to `exit`."
    FILE_NOT_WRITTEN = "The program must write a file in its working folder. Check the name in the statement."
    LEAK = "The program allocates memory that it never frees."
    TESTS_DO_NOT_BUILD = (
        "These tests cannot be built or loaded with the program. "
        "Check each name, parameter and return type against the statement."
    )
    TAMPERS = "The program changes the test framework, so no test counts."
    IN_THE_DRIVER = (
        "The error arose in the exercise's driver, not in the program's own lines. "
        "Check that each function returns what the statement asks for."
    )
    ENDLESS = (
        "The program does not end even on a tiny input, so a loop or a recursion probably never stops. "
        "Check that each round brings it closer to its end."
    )
    ENDLESS_OR_SLOW = (
        "The program runs out of time on a short input. Either a loop does not end, or the method takes "
        "far too many steps for these values."
    )
    SLOW = (
        "The program is too slow on large inputs. "
        "Look for work that it repeats, or for a method that takes fewer steps."
    )

    # Each of the rest says what a crash was, and then what to try.
    BAD_INDEX = (
        "An index lies outside its array, list or string. Check the first, the last and the empty case."
    )
    BAD_MEMORY = (
        "The program uses memory that is not its own. "
        "Look for an index outside an array, a bad pointer, or a recursion that goes too deep."
    )
    DIVIDES_BY_ZERO = "The program divides by zero. Check what stands after each `/` and `%`."
    OVERFLOW = "A number is too large for its type. Work out the largest value that can arise."
    NO_VALUE = "A value is used where there is none. Check that it is set, or returned, on every path."
    MISSING_KEY = "The program looks for a key or an item that is not there. Test for it first."
    EMPTY = "The program takes an item from an empty collection. Handle the empty case first."
    BAD_NUMBER = "Text that is not a number is read as one. Compare the reading with the input's format."
    WRONG_COUNT = "There are more or fewer values than variables for them. Check how many each line has."
    UNDEFINED_NAME = (
        "A name is used that is not defined. Check its spelling, also in branches that seldom run."
    )
    UNSET_VARIABLE = (
        "A variable is read before it has a value. Check the case where a loop or an `if` is skipped."
    )
    MIXED_TYPES = "A value is used in a way that its type does not allow. Check what each variable holds."
    CHANGED_IN_LOOP = "A collection changes while a loop goes through it. Loop over a copy."
    BAD_SIZE = (
        "An array or a container gets an impossible size. Check that the size is read before it is used."
    )
    BAD_FREE = "Memory is freed twice, or used after it was freed. Free each block once, after its last use."
    FAILED_ASSERTION = "An assertion does not hold. Check what it assumes against the statement."
    ABORTS = (
        "The program is stopped by a check that fails. "
        "Look for a failed assert, an uncaught exception, or a write past the end of an array."
    )
    BARE_EXIT = (
        "The program ends with an exit code other than 0, which counts as a crash. "
        "Check what `main` returns, and what is given to `exit`."
    )
    SECOND_READER = (
        "The program makes several readers of the input, and the first takes it all. Make only one."
    )
    READS_KEY = "The program waits for a key, but there is no keyboard. Remove `Console.ReadKey`."
    CACHED_RECURSION = (
        "The recursion does not end, or is deeper than some versions of Python allow through `lru_cache`. "
        "If it does end, keep the results in a dict of your own."
    )

    @property
    def summary(self) -> str:
        """Returns its first sentence, which says what happened."""
        return self.value.partition(". ")[0].removesuffix(".")


# Advice on a single line says more than these do, so it takes their place where its input may be shown.
LINE_MISTAKES = frozenset(
    Mistake[name]
    for name in """
    RECURSION RECURSION_LIMIT READS_TOO_MUCH ENDLESS ENDLESS_OR_SLOW BAD_INDEX BAD_MEMORY DIVIDES_BY_ZERO
    OVERFLOW NO_VALUE MISSING_KEY EMPTY BAD_NUMBER WRONG_COUNT UNDEFINED_NAME UNSET_VARIABLE MIXED_TYPES
    CHANGED_IN_LOOP BAD_SIZE BAD_FREE FAILED_ASSERTION ABORTS BARE_EXIT
    SECOND_READER READS_KEY CACHED_RECURSION
    """.split()
)
# What a crash of this name means, where no more is known of it.
_MEANINGS = {
    Mistake.BAD_INDEX: """
        IndexError ArrayIndexOutOfBoundsException IndexOutOfBoundsException StringIndexOutOfBoundsException
        IndexOutOfRangeException
        """,
    Mistake.BAD_MEMORY: "SIGSEGV SIGBUS",
    Mistake.DIVIDES_BY_ZERO: "SIGFPE ZeroDivisionError DivideByZeroException",
    Mistake.OVERFLOW: "OverflowError",
    Mistake.NO_VALUE: "NullPointerException NullReferenceException",
    Mistake.MISSING_KEY: "KeyError",
    Mistake.EMPTY: "EmptyStackException",
    Mistake.BAD_NUMBER: "NumberFormatException InputMismatchException",
    Mistake.UNDEFINED_NAME: "NameError ReferenceError",
    Mistake.UNSET_VARIABLE: "UnboundLocalError",
    Mistake.MIXED_TYPES: "TypeError AttributeError ClassCastException NoMethodError",
    Mistake.CHANGED_IN_LOOP: "ConcurrentModificationException",
    Mistake.BAD_SIZE: "NegativeArraySizeException length_error",
    Mistake.FAILED_ASSERTION: "AssertionError",
    Mistake.ABORTS: "SIGABRT",
}


# The standard exceptions and signals, without their packages.
CrashName = Enum(
    "CrashName",
    """
    AssertionError AttributeError EOFError FileNotFoundError IndexError KeyError ModuleNotFoundError NameError
    OverflowError RecursionError TypeError UnboundLocalError ValueError ZeroDivisionError
    ArithmeticException ArrayIndexOutOfBoundsException ClassCastException ConcurrentModificationException
    EmptyStackException IllegalArgumentException IllegalStateException IndexOutOfBoundsException
    InputMismatchException NegativeArraySizeException NoSuchElementException NullPointerException
    NumberFormatException StackOverflowError StringIndexOutOfBoundsException
    RangeError ReferenceError NoMethodError SystemStackError
    DivideByZeroException FormatException IndexOutOfRangeException NullReferenceException
    invalid_argument length_error logic_error out_of_range
    SIGABRT SIGBUS SIGFPE SIGILL SIGSEGV
    """,
)


def crash_name(name: str) -> CrashName | None:
    """Returns the standard name that `name` is, as in `java.lang.NullPointerException`, if it is one."""
    return CrashName.__members__.get(name.replace("::", ".").rpartition(".")[2])


def meaning_of(crash: CrashName | None) -> Mistake | None:
    """Returns the mistake that a crash of this name stands for, if it nearly always stands for one."""
    return next((each for each, names in _MEANINGS.items() if crash and crash.name in names.split()), None)


@dataclass(frozen=True, slots=True)
class Place:
    file: str
    line: int  # from 1


@dataclass(frozen=True, slots=True)
class LineValues:
    """What the failing line worked on. That line may be in a file of the teacher's."""

    sentence: str = ""
    line: int | None = None  # None if the sentence is about memory, and holds for the callers too

    def on(self, place: Place) -> str:
        return self.sentence if self.line in (None, place.line) else ""


@dataclass(frozen=True, slots=True)
class ProgramText:
    """Words from a runtime's report. The program may have chosen every one of them."""

    exception: str = ""  # its name
    fault: str = ""  # what went wrong, in one line
    sanitizer_report: str = ""  # the same in a sanitizer's own words
    details: str = ""  # more of the report, on one line, for the patterns of `advice.yaml`
    values: LineValues = LineValues()
    missing_function: str = ""
    missing_module: str = ""
    missing_file: str = ""


@dataclass(frozen=True, slots=True)
class Diagnosis:
    mistake: Mistake | None = None
    frames: tuple[Place, ...] = ()  # the innermost comes first
    said: ProgramText = ProgramText()
    signal: str = ""  # the name of the one that ended the program
    is_bare_exit: bool = False  # it ended with an exit code other than 0, and reported nothing
    in_thread: bool = False  # another thread than the main one failed
    at_top_level: bool = False  # it failed while a script's lines outside its functions ran
    in_driver: bool = False  # the innermost frame is the teacher's
    has_rough_lines: bool = False  # in optimised code, this runtime's frames often name the wrong line

    @property
    def crash(self) -> CrashName | None:
        return crash_name(self.said.exception) or crash_name(self.signal)
