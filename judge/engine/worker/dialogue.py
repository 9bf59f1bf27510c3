"""A program and an interactor, each reading what the other writes."""

import os
import select
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

from judge.sandbox import Command, Outcome, Running, Sandbox

_MAX_TRANSCRIPT_BYTES = 32_000
_CHUNK_BYTES = 65_536
_EXIT_SECONDS = 1.0  # for an interactor that has closed its output, and may not be ending


@dataclass(frozen=True, slots=True)
class Dialogue:
    program: Outcome
    interactor: Outcome
    interactor_first: bool  # it ended without having learnt of the program's end
    transcript: bytes


class _Transcript:
    def __init__(self) -> None:
        self.text = bytearray()
        self._speaker = b""
        self._lock = threading.Lock()

    def relay(self, speaker: bytes, source: int, target: int) -> None:
        try:
            while chunk := os.read(source, _CHUNK_BYTES):
                self._note(speaker, chunk)
                while chunk:
                    chunk = chunk[os.write(target, chunk) :]
        finally:
            os.close(source)
            os.close(target)

    def _note(self, speaker: bytes, chunk: bytes) -> None:
        with self._lock:
            for line in chunk[: max(0, _MAX_TRANSCRIPT_BYTES - len(self.text))].splitlines(keepends=True):
                unfinished = bool(self.text) and not self.text.endswith(b"\n")
                if not (unfinished and speaker == self._speaker):
                    self.text += b"\n" + speaker if unfinished else speaker
                self.text += line
                self._speaker = speaker


def _has_no_writer(read_end: int) -> bool:
    poll = select.poll()
    poll.register(read_end, select.POLLHUP)
    return bool(poll.poll(0))


def converse(
    program: tuple[Sandbox, Command],
    interactor: tuple[Sandbox, Command],
    rejects: Callable[[Outcome], bool],
    record: bool,
) -> Dialogue:
    """Recording relays every message through the judge, which is too slow for the run that counts.

    The judge keeps each pipe's read end, and drains it once its reader has ended, so that neither side dies
    of a broken pipe or blocks on a full one. The interactor learns of the program's end only when the judge
    closes the program's output. An interactor that ends before that has decided by itself.
    """
    transcript = _Transcript()
    interactor_ended, interactor_first = threading.Event(), threading.Event()

    with ThreadPoolExecutor(4) as threads:

        def channel(speaker: bytes) -> tuple[int, int]:
            read_end, write_end = os.pipe()
            if not record:
                return read_end, write_end
            relayed, target = os.pipe()
            threads.submit(transcript.relay, speaker, read_end, target)
            return relayed, write_end

        program_reads, interactor_writes = channel(b"<")
        interactor_reads, program_writes = channel(b">")
        with ExitStack() as on_failure:
            on_failure.callback(os.close, program_reads)
            on_failure.callback(os.close, interactor_reads)
            on_failure.callback(os.close, program_writes)
            try:
                asking = interactor[0].start(interactor[1], interactor_reads, interactor_writes)
                on_failure.callback(asking.kill)
                answering = program[0].start(program[1], program_reads, program_writes)
            finally:
                os.close(interactor_writes)
            on_failure.pop_all()

        def attend(running: Running, reads: int) -> Outcome:
            outcome = None
            try:
                outcome = running.wait()
                if running is asking:
                    interactor_ended.set()
                    if rejects(outcome):
                        answering.kill()
                return outcome
            finally:
                if running is answering:
                    # The program sees its input end a moment before the interactor's exit is noted.
                    if outcome and outcome.exit_code != 0 and _has_no_writer(program_reads):
                        interactor_ended.wait(_EXIT_SECONDS)
                    if interactor_ended.is_set():
                        interactor_first.set()
                    os.close(program_writes)
                os.set_blocking(reads, True)
                while os.read(reads, _CHUNK_BYTES):
                    pass
                os.close(reads)

        asked = threads.submit(attend, asking, interactor_reads)
        answered = threads.submit(attend, answering, program_reads)
    answer, question = answered.result(), asked.result()
    is_first = interactor_first.is_set() or question.ended_ns <= answer.ended_ns
    return Dialogue(answer, question, is_first, bytes(transcript.text))
