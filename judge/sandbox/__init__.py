"""Running one command under limits, contained."""

from judge.sandbox.command import Command, Outcome
from judge.sandbox.launcher import Launcher
from judge.sandbox.session import Running, Sandbox
from judge.sandbox.view import Mount, View

__all__ = ["Command", "Launcher", "Mount", "Outcome", "Running", "Sandbox", "View"]
