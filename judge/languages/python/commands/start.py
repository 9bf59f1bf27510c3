# Given to `python -S -c`: runs the file that its first argument names. -S skips site-packages and their
# start-up cost. This puts back exit() and quit(), and hides its own frame.
def start():
    import builtins, posix, sys
    del globals()["start"], sys.argv[0]
    builtins.exit = builtins.quit = lambda code=None: sys.exit(code)
    path = globals()["__file__"] = sys.argv[0]
    sys.path[0], _, name = path.rpartition("/")
    if allowed := posix.environ.get(b"ALLOWED_PACKAGES"):  # the folder that holds them cannot be listed
        import importlib.machinery, importlib.util, os
        places = {os.path.basename(each).partition(".")[0]: each
                  for each in os.fsdecode(allowed).split(":") if not each.endswith(".libs")}
        class AllowedPackages:
            def find_spec(module, path=None, target=None):
                if module not in places:
                    return None
                place = places[module]
                file = place + "/__init__.py" if os.path.isdir(place) else place
                if os.path.exists(file):
                    return importlib.util.spec_from_file_location(module, file)
                namespace = importlib.machinery.ModuleSpec(module, None)
                namespace.submodule_search_locations = [place]
                return namespace
        sys.meta_path.append(AllowedPackages)
    if posix.access(sys.path[0] + "/_multiprocessing.py", posix.F_OK):  # see semaphores.py
        # Its locks pass to a child only by fork, and the sandbox has no socket for a fork server.
        from multiprocessing import context
        fork = context._default_context._default_context = context._concrete_contexts["fork"]
        context._concrete_contexts.update(spawn=fork, forkserver=fork)
    def report(kind, error, trace):
        try:
            with open(path.rpartition("/")[0] + "/.values.py") as file:
                exec(file.read(), {"error": error, "folder": path.rpartition("/")[0], "names": [name]})
        except Exception:  # the traceback matters more
            pass
        sys.__excepthook__(kind, error.with_traceback(trace.tb_next), trace.tb_next)
    sys.excepthook = report
    with open(path, "rb") as file:
        return compile(file.read(), name, "exec")
exec(start())
