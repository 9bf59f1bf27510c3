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


@dataclass(frozen=True, slots=True)
class Place:
    file: str
    line: int  # from 1


@dataclass(frozen=True, slots=True)
class ProgramText:
    """Words from a runtime's report. The program may have chosen every one of them."""

    exception: str = ""  # its name
    fault: str = ""  # what went wrong, in one line
    sanitizer_report: str = ""  # the same in a sanitizer's own words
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
