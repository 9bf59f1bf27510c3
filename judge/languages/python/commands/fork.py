# Goes before start.py in a fork server. It imports the modules that the program would import before it does
# anything else, if they keep no state. The last call returns in each forked child: see
# sandbox/native/library/fork_server.c.
def serve():
    import gc, posix, sys
    del globals()["serve"]
    stateless = b"""
        __future__ array bisect collections copy dataclasses decimal fractions functools heapq io itertools json
        math operator queue re string sys time typing
    """.split()
    own = [name for name in posix.listdir(sys.argv[1].rpartition("/")[0]) if not name.startswith(".")]
    may_shadow = len(own) > 1 or own[0][:-3] in getattr(sys, "stdlib_module_names", [own[0][:-3]])
    with open(sys.argv[1], "rb") as file:
        for line in () if may_shadow else file:
            words = line.partition(b"#")[0].replace(b",", b" ").split()
            names = words[1:2] if line.startswith(b"from ") or b"as" in words else words[1:]
            if words and not (line.startswith((b"import ", b"from ")) and set(names) <= set(stateless)):
                break
            for name in names:
                __import__(name.decode())
    compile("", "", "exec")  # its first call builds every class of `ast`
    if hasattr(gc, "freeze"):
        gc.freeze()  # so that a child's collector copies none of these pages
    posix.getpgid(-7)
serve()
