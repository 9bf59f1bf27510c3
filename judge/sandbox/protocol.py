"""The messages between the judge and a launcher. native/launcher.h has the same layout.

Imports nothing of the judge, because the fallback launcher loads it too.
"""

import struct

# kind, sanitized, argc, text_bytes, stdin_bytes, cpu_us, wall_us, memory_bytes, output_bytes, processes,
# keeps_stderr. Then the text (folder, arguments and environment, each ending in NUL), then stdin.
REQUEST = struct.Struct("11q")
KILL, RUN_CAPTURED, RUN_CONNECTED = range(3)

# error, status, exceeded, cpu_us, wall_us, waited_us, peak_bytes, ended_ns, stderr_bytes, stdout_bytes.
# Then stderr, then stdout. With `error` set, stderr names the step that failed.
REPLY = struct.Struct("10q")
NOTHING, CPU, WALL, MEMORY, OUTPUT, PROCESSES, OUTSIDE_SIGNAL = range(7)
KEPT_STDERR_BYTES = 32768  # of its head and of its tail, unless the request keeps it all
STDERR_GAP = b"\n[...]\n"

# The launcher's last argument.
ONE_PROCESS, MAY_FORK, FORK_SERVER, REUSED_RUNTIME = range(4)
