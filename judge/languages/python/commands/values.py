# Runs when a program crashes, and prints the values that the failing line worked on: Python's own messages
# do not say which index was out of range. It is given `error`, the program's `folder`, and the `names` of the
# student's files. It looks only into the built-in types, so none of the program's code runs again.
import _ast, sys

SEQUENCES = {list: "a list", tuple: "a tuple", str: "a string", range: "a range", bytes: "bytes"}
PLAIN = (int, float, str, bool, type(None))
UNKNOWN = object()
ARITHMETIC = {_ast.Add: int.__add__, _ast.Sub: int.__sub__, _ast.Mult: int.__mul__,
              _ast.FloorDiv: int.__floordiv__, _ast.Mod: int.__mod__}


def walk(node):
    yield node
    for field in node._fields:
        member = getattr(node, field, None)
        for child in member if type(member) is list else [member]:
            if isinstance(child, _ast.AST):
                yield from walk(child)


def value(node, variables):
    kind = type(node)
    if kind is _ast.Constant:
        return node.value
    if kind is _ast.Name:
        return variables.get(node.id, UNKNOWN)
    if kind is _ast.Attribute:
        owner = value(node.value, variables)
        is_plain = type(owner).__getattribute__ is object.__getattribute__ and "__dict__" in dir(type(owner))
        return owner.__dict__.get(node.attr, UNKNOWN) if is_plain else UNKNOWN
    if kind is _ast.UnaryOp and type(node.op) is _ast.USub:
        number = value(node.operand, variables)
        return -number if type(number) is int else UNKNOWN
    if kind is _ast.BinOp and type(node.op) in ARITHMETIC:
        left, right = value(node.left, variables), value(node.right, variables)
        is_defined = type(left) is type(right) is int and (right or type(node.op) not in (_ast.FloorDiv, _ast.Mod))
        return ARITHMETIC[type(node.op)](left, right) if is_defined else UNKNOWN
    if kind is _ast.Call and getattr(node.func, "id", "") == "len" and node.args and "len" not in variables:
        items = value(node.args[0], variables)
        return len(items) if type(items) in SEQUENCES else UNKNOWN
    if kind is _ast.Subscript:
        items, index = value(node.value, variables), value(node.slice, variables)
        if type(items) in SEQUENCES and type(index) is int and -len(items) <= index < len(items):
            return items[index]
    return UNKNOWN


def shown(item, depth=0):
    """Returns a short text for a value, or nothing if it holds anything but the built-in types."""
    if type(item) in PLAIN:
        if type(item) is int and item.bit_length() > 128:
            return ""
        return repr(item[:30] + "..." if type(item) is str and len(item) > 30 else item)
    if type(item) not in (list, tuple):
        return ""
    is_short = len(item) <= 6 and depth < 2 and all(shown(each, depth + 1) for each in item)
    if is_short and len(repr(item)) <= 40:
        return repr(item)
    return "" if depth else f"{SEQUENCES[type(item)]} of {len(item)}"


def bad_indexes(nodes, variables, line):
    for node in nodes:
        if type(node) is _ast.Subscript:
            items, index = value(node.value, variables), value(node.slice, variables)
            if type(items) in SEQUENCES and type(index) is int and not -len(items) <= index < len(items):
                kind = SEQUENCES[type(items)]
                size = f"{kind} of {len(items)}" if items else f"an empty {kind.split()[-1]}"
                yield f"`{line[node.col_offset:node.end_col_offset].decode()}` asks for index {index} of {size}."


def describe():
    trace, last = error.__traceback__, None
    while trace:
        if trace.tb_frame.f_code.co_filename in names:
            last = trace
        elif trace.tb_frame.f_code.co_filename.startswith(folder + "/"):  # the line at fault is in another file
            last = None
        trace = trace.tb_next
    if last is None:
        return
    frame, number = last.tb_frame, last.tb_lineno
    with open(f"{folder}/{frame.f_code.co_filename}", "rb") as file:
        source = file.read()
    tree = compile(source, "", "exec", _ast.PyCF_ONLY_AST)
    statements = [each for each in tree.body if each.lineno <= number <= each.end_lineno]
    nodes = [node for each in statements for node in walk(each)
             if isinstance(node, _ast.expr) and node.lineno == node.end_lineno == number]
    if hasattr(frame.f_code, "co_positions"):  # from 3.11 on, the failing part of the line is known
        first, final, start, end = list(frame.f_code.co_positions())[last.tb_lasti // 2]
        if first == final and start is not None:
            nodes = [node for node in nodes if start <= node.col_offset and node.end_col_offset <= end]
    variables = {**frame.f_globals, **frame.f_locals}
    # A comprehension's variables are gone by now, and others of the same names may be in sight.
    for node in (node for each in statements for node in walk(each) if type(node) is _ast.comprehension):
        if node.target.lineno == number and not frame.f_code.co_name.endswith(("comp>", "expr>")):
            variables.update((each.id, UNKNOWN) for each in walk(node.target) if type(each) is _ast.Name)
    indexes = set(bad_indexes(nodes, variables, source.splitlines()[number - 1]))
    read = [node.id for node in nodes if type(node) is _ast.Name]
    known = [f"`{name}` is {text}" for name in dict.fromkeys(read) if (text := shown(variables.get(name, UNKNOWN)))]
    if type(error) is IndexError and len(indexes) == 1:
        print(f"Values on line {number}: {indexes.pop()}", file=sys.stderr)
    elif known:
        print(f"Values on line {number}: Here {', '.join(known[:3])}.", file=sys.stderr)


if type(error) in (IndexError, KeyError, ZeroDivisionError, TypeError, ValueError, AttributeError):
    describe()
