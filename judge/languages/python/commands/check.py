# Given to `python -c`: reports a syntax error in the file that its argument names.
import sys
try:
    compile(open(sys.argv[1], "rb").read(), sys.argv[1][2:], "exec")
except (SyntaxError, ValueError) as error:
    sys.excepthook(type(error), error.with_traceback(None), None)
    sys.exit(1)
