"""Running one command under limits, contained."""

from judge.sandbox.command import Command, Outcome
from judge.sandbox.launcher import Launcher
from judge.sandbox.session import KilledError, Running, Sandbox
from judge.sandbox.view import Mount, View

__all__ = ["Command", "KilledError", "Launcher", "Mount", "Outcome", "Running", "Sandbox", "View"]
