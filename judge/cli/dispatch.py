"""Parsing a command's arguments, running it, and turning whatever goes wrong into a message and a status."""

import argparse
import gc
import importlib
import io
import os
import signal
import sys
import warnings
from collections.abc import Mapping

from judge.cli import terminal
from judge.model.config import Config
from judge.model.errors import JudgeError, UsageError, suggestion


def _stop(number: int, frame: object) -> None:
    raise KeyboardInterrupt


def dispatch(name: str, words: list[str], commands: Mapping[str, str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, _stop)
    warnings.showwarning = lambda message, *place, **more: terminal.warn(str(message))
    try:
        if name not in commands:
            raise UsageError(f'unknown command "{name}"', hint=suggestion(name, commands))
        gc.disable()  # importing makes no garbage, and collecting what it makes costs a tenth of start-up
        command = importlib.import_module(f"judge.cli.commands.{name}")
        gc.freeze()
        gc.enable()
        parser = argparse.ArgumentParser(f"judge {name}", description=commands[name], allow_abbrev=False)
        command.configure(parser)
        args = parser.parse_args(words) if "--" in words else parser.parse_intermixed_args(words)
        args.command = name
        args.config = Config.read(os.environ, getattr(args, "encoding", None))
        return int(command.run(args))
    except JudgeError as error:
        terminal.error(str(error))
        return error.exit_status
    except KeyboardInterrupt:
        terminal.error("interrupted. Finished work is kept, so the same command continues from here.")
        return 130
    except BrokenPipeError:
        raise
    except OSError as error:
        terminal.error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        wrong_path = (
            FileNotFoundError,
            FileExistsError,
            IsADirectoryError,
            NotADirectoryError,
            PermissionError,
        )
        return 2 if isinstance(error, wrong_path) else 3
    except Exception:  # Python's own status would be 1, which means a rejected submission
        import traceback

        terminal.error(f"this is a bug in gridjudge.\n{traceback.format_exc()}")
        return 3
