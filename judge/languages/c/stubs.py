"""Writes the code that lets `runners/gj_calls.c` call a program's functions with their own types."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from judge.languages.c.declarations import Class, Declarations, Function, Parameter, Type
from judge.model import exercise
from judge.model.calls import spellings

_ITEM_TYPES = {"int": "long long", "float": "double", "str": "std::string"}
# Each comes before its base, since the first that is raised names the result.
_STANDARD_EXCEPTIONS = """
    invalid_argument domain_error length_error out_of_range range_error overflow_error underflow_error
    logic_error runtime_error exception
""".split()
_PARAMETER = "gj::Parameter<{scope}::gj_signature, {place}>::type"


@dataclass(frozen=True, slots=True)
class _Target:
    """One way to carry out a call that a test makes."""

    name: str  # as the tests spell it
    function: Function
    letter: str = "C"
    owner: Class | None = None  # whose object it makes, or is called on; a static method's class


@dataclass(slots=True)
class Stubs:
    """Its types come first, while the student's macros still hold. The rest is safe from those macros."""

    found: Declarations
    function: exercise.Function
    is_c: bool
    files: list[str] = field(default_factory=list)  # in which the declarations that it uses stand
    _types: list[str] = field(default_factory=list)
    _code: list[str] = field(default_factory=list)
    _entries: list[str] = field(default_factory=list)
    _classes: dict[int, str] = field(default_factory=dict)  # the name of each one's typedef, by its `id`

    def text(self, macros: Sequence[str]) -> str:
        if not self.is_c:
            self._add_classes()
        for target in self._targets():
            self._add(target)
        guarded = "return gj_stub(gj);" if self.is_c else self._catching()
        uses_strings = any("std::string" in line for line in self._types)
        return "\n".join(
            [
                "#pragma GCC system_header",
                *(["#include <string>"] if uses_strings else []),
                *self._types,
                *(f"#undef {name}" for name in macros),
                '#include "gj_calls.h"',
                *([] if self.is_c else ['#include "gj_calls.hpp"', *self._standard_headers()]),
                *self._code,
                f"const gj_entry gj_entries[] = {{{''.join(self._entries)} {{0}}}};",
                f"const int gj_prints_count = {int(self.function.compare_prints)};",
                f"int gj_guarded(int (*gj_stub)(gj_call *), gj_call *gj) {{ {guarded} }}",
                "",
            ]
        )

    # What is called

    def _targets(self) -> Iterator[_Target]:
        classes = [each for each in self.found.classes if id(each) in self._classes]
        for name in self.function.names:
            yield from self._named(name, classes)
        for name in self.function.methods:
            for owner in classes:
                methods = [each for each in self._methods(owner) if each.name in spellings(name)]
                yield from (_Target(name, each, "O", owner) for each in methods if self._is_defined(each))
                for attribute in (each for each in owner.fields if each in spellings(name)):
                    yield _Target(name, Function(attribute, (), (), Type(""), owner.file, True), "A", owner)
                for each in self.found.functions if name == "__eq__" else ():
                    if each.name == "operator==" and owner.name in each.parameters[0].text:
                        free = Function(
                            each.name, each.scope, each.parameters[1:], each.result, each.file, True
                        )
                        yield _Target(name, free, "O", owner)

    def _named(self, name: str, classes: Sequence[Class]) -> Iterator[_Target]:
        """A function may stand by itself, in a namespace, or in a class that needs no arguments."""
        holder, names = name.rpartition(".")[0], [each.rpartition(".")[2] for each in spellings(name)]
        free = [each for each in self.found.functions if each.name in names and self._is_defined(each)]
        # A definition names its parameters, but a declaration before it may hold their defaults.
        yield from (
            _Target(name, each) for each in sorted(free, key=lambda each: not each.has_body) if not holder
        )
        for owner in classes:
            constructors = [each for each in owner.methods if each.name == owner.name]
            made_bare = not constructors or any(each.is_public and _least(each) == 0 for each in constructors)
            if owner.name == name and not owner.is_abstract:
                bare = [Function(name, (), _fields_as_parameters(owner), Type(""), owner.file, True)]
                yield from (
                    _Target(name, each, "C", owner)
                    for each in constructors or bare
                    if each.is_public and self._is_defined(each)
                )
            elif not free and holder in ("", owner.name):
                for each in self._methods(owner):
                    if each.name in names and self._is_defined(each) and (each.is_static or made_bare):
                        yield _Target(name, each, "C", owner)

    def _methods(self, owner: Class, depth: int = 0) -> list[Function]:
        """Returns the public ones, with those of its bases that it does not hide."""
        own = [each for each in owner.methods if each.is_public]
        hidden = {each.name for each in owner.methods}
        bases = [
            each
            for each in self.found.classes
            if each.name in owner.bases and each is not owner and depth < 9
        ]
        return own + [
            each for base in bases for each in self._methods(base, depth + 1) if each.name not in hidden
        ]

    def _is_defined(self, function: Function) -> bool:
        return function.has_body or function.name in self.found.defined

    # Classes

    def _add_classes(self) -> None:
        """A template is used only if a test names it, and a class inside one is not."""
        templates = {(*each.scope, each.name) for each in self.found.classes if each.template_parameters}
        for each in self.found.classes:
            is_named = each.name in self.function.names and "" not in each.template_parameters
            is_inside = any(each.scope[:length] in templates for length in range(1, len(each.scope) + 1))
            if (is_named or not each.template_parameters) and not is_inside and each.file in self.files:
                alias = self._classes[id(each)] = f"gj_class_{len(self._classes)}"
                items = item_types(self.function, each.template_parameters, self._methods(each))
                arguments = f"<{', '.join(items.values())}>" if items else ""
                self._types.append(f"typedef ::{'::'.join((*each.scope, each.name))}{arguments} {alias};")
        for each in self.found.classes:
            if alias := self._classes.get(id(each), ""):
                self._code.append(_own_class(each, alias))
        self._code += [
            _fields_of(each, self._classes[id(each)])
            for each in self.found.classes
            if id(each) in self._classes
        ]

    def _standard_headers(self) -> list[str]:
        has_standard = not set(self.function.raises).isdisjoint(_STANDARD_EXCEPTIONS)
        flushing = ["#include <iostream>", 'extern "C" void gj_flush() { std::cout.flush(); }']
        return ["#include <stdexcept>"] * has_standard + flushing * self.function.compare_prints

    def _catching(self) -> str:
        listed = self.function.raises
        types = [
            (each.name, self._classes[id(each)])
            for each in self.found.classes[::-1]
            if id(each) in self._classes and each.name in listed
        ]
        types += [(name, f"std::{name}") for name in _STANDARD_EXCEPTIONS if name in listed]
        notes = "".join(f'gj::note_if_thrown<{type}>(gj, " {name}"); ' for name, type in types)
        raised = f" catch (...) {{ {notes}if (!*gj->raised) throw; return GJ_RAISED; }}" if types else ""
        return f"try {{ return gj_stub(gj); }} catch (gj::Unfit &) {{ return GJ_UNFIT; }}{raised}"

    # One target

    def _add(self, target: _Target) -> None:
        function, number = target.function, len(self._entries)
        owner = f"&gj::Tag<{self._classes[id(target.owner)]}>::id" if target.letter != "C" else "0"
        if not self._can_be_called(target):
            self._entries.append(f'{{"{target.name}", {owner}, \'{target.letter}\', "", 0}}, ')
            return
        scope = self._add_types(target, number)
        for count in range(len(function.parameters), _least(function) - 1, -1):
            stub, parameters = f"gj_stub_{len(self._entries)}", function.parameters[:count]
            self._code.append(
                f"static int {stub}(gj_call *gj) {{\n{self._body(target, parameters, number, scope)}\n}}"
            )
            depths = "".join(str(self._array_depth(each.type)) for each in parameters)
            depths = depths[:-1] + "o" if self._has_result_length(function, parameters) else depths
            self._entries.append(f'{{"{target.name}", {owner}, \'{target.letter}\', "{depths}", {stub}}}, ')

    def _can_be_called(self, target: _Target) -> bool:
        function, inner = target.function, target.owner.inner_names if target.owner else []
        types = [self.found.resolved(each.type) for each in function.parameters]
        if self.is_c:
            result = self.found.resolved(function.result)
            returned = [] if result.base == "void" and not result.depth else [result]
            return all(each.is_number and each.depth <= 2 for each in (*types, *returned))
        words = {
            word
            for each in function.parameters
            for word in re.findall(r"\w+|\.\.\.", each.text.replace(each.name or " ", " "))
        }
        return "" not in function.template_parameters and words.isdisjoint((*inner, "auto", "..."))

    def _array_depth(self, declared: Type) -> int:
        """Returns 0 for what is no C array or string."""
        type = self.found.resolved(declared)
        return type.depth if type.is_number and type.depth <= 2 and not type.is_reference else 0

    def _has_result_length(self, function: Function, parameters: Sequence[Parameter]) -> bool:
        if not (parameters and self._array_depth(function.result)):
            return False
        last = self.found.resolved(parameters[-1].type)
        return (
            self._array_depth(last) == 1
            and not last.is_const
            and last.base not in ("char", "double", "float")
        )

    def _add_types(self, target: _Target, number: int) -> str:
        """Returns the name of the struct that holds a C++ function's signature."""
        function, owner = target.function, target.owner
        names = [each.name for each in function.parameters]
        for place, declared in enumerate((*(each.type for each in function.parameters), function.result)):
            type = self.found.resolved(declared)
            if type.is_number and (self.is_c or self._array_depth(type)):
                self._types.append(f"typedef {type.base} gj_item_{number}_{place};")
                if type.row_length and type.row_length not in names:
                    self._types.append(f"enum {{ gj_row_{number}_{place} = {type.row_length} }};")
        if self.is_c:
            return ""
        items = item_types(self.function, function.template_parameters, [function])
        lines = []
        if owner:
            items |= item_types(self.function, owner.template_parameters, self._methods(owner))
            lines = [f"typedef {self._classes[id(owner)]} {owner.name};", *owner.aliases]
        lines = [f"typedef {type} {name};" for name, type in items.items()] + self._used(lines, function)
        lines.append(f"typedef void gj_signature({', '.join(each.text for each in function.parameters)});")
        classes = {each.name for each in self.found.classes}
        spaces = [name for name in (owner or function).scope if name not in classes]
        opening = "".join(f"namespace {name} {{ " for name in spaces)
        self._types.append(
            f"{opening}struct gj_scope_{number} {{\n" + "\n".join(lines) + "\n};" + " }" * len(spaces)
        )
        return "::" + "::".join((*spaces, f"gj_scope_{number}"))

    @staticmethod
    def _used(aliases: Sequence[str], function: Function) -> list[str]:
        """Returns the aliases that the parameters need. Others may name what is private."""
        needed, kept = (
            {word for each in function.parameters for word in re.findall(r"\w+", each.text)},
            list[str](),
        )
        for line in reversed(aliases):
            words = re.findall(r"\w+", line)
            if (words[1] if words[0] == "using" else words[-1]) in needed:
                needed |= set(words)
                kept.insert(0, line)
        return kept

    def _item(self, declared: Type, number: int, place: int) -> str:
        return f"GJ_TYPE(gj_item_{number}_{place}, {int(self.found.resolved(declared).base == 'char')})"

    def _body(self, target: _Target, parameters: Sequence[Parameter], number: int, scope: str) -> str:
        declared, converted, passed, noted = [], [], [], []
        names = [each.name for each in parameters]
        for place, parameter in enumerate(parameters):
            name, given, item = (
                f"gj_{place}",
                f"gj->arguments + {place}",
                self._item(parameter.type, number, place),
            )
            own_type = _PARAMETER.format(scope=scope, place=place)
            if depth := self._array_depth(parameter.type):
                bound = self.found.resolved(parameter.type).row_length
                row = (
                    f"gj->arguments[{names.index(bound)}].as.integer"
                    if bound and bound in names
                    else f"gj_row_{number}_{place}"
                    if bound
                    else "0"
                )
                declared.append(f"void *{name};")
                converted.append(
                    f"if (!gj_to_array({given}, {item}, {depth}, {row}, &{name})) return GJ_UNFIT;"
                )
                passed.append(name if self.is_c else f"({own_type}){name}")
            elif self.is_c:
                declared.append(f"gj_item_{number}_{place} {name};")
                converted.append(f"if (!gj_to_number({given}, {item}, &{name})) return GJ_UNFIT;")
                passed.append(name)
            else:
                converted.append(f"gj::Argument<{own_type}> {name}(gj->arguments[{place}]);")
                passed.append(f"{name}.get()")
                noted.append(f"if (gj->wants_changes) {name}.note_changes();")
        call = self._call(target, passed, scope)
        return "\n".join(
            [
                *declared,
                *converted,
                self._with_result(target, parameters, call, number),
                *noted,
                "return GJ_RETURNED;",
            ]
        )

    def _call(self, target: _Target, passed: Sequence[str], scope: str) -> str:
        function, arguments = target.function, ", ".join(passed)
        name = function.name
        if function.template_parameters and not _is_constructor(target):
            name += f"<{', '.join(f'{scope}::{each}' for each in function.template_parameters)}>"
        if target.owner is None:
            return f"{name if self.is_c else '::'.join(('', *function.scope, name))}({arguments})"
        alias = self._classes[id(target.owner)]
        if _is_constructor(target):
            return (
                f"new {alias}{{{arguments}}}"
                if _is_plain_struct(target.owner)
                else f"new {alias}({arguments})"
            )
        if target.letter == "C":
            return (
                f"{alias}::{name}({arguments})"
                if function.is_static
                else f"gj::instance<{alias}>().{name}({arguments})"
            )
        receiver = f"(*static_cast<{alias} *>(gj->receiver))"
        if function.name == "operator==":
            return f"({receiver} == {arguments})"
        return f"{receiver}.{name}" + ("" if target.letter == "A" else f"({arguments})")

    def _with_result(self, target: _Target, parameters: Sequence[Parameter], call: str, number: int) -> str:
        function, last = target.function, len(parameters) - 1
        place = len(function.parameters)
        item = self._item(function.result, number, place)
        if _is_constructor(target):
            return f"gj->result = gj::object({call}, true);"
        depth, is_text = (
            self._array_depth(function.result),
            self.found.resolved(function.result).base == "char",
        )
        has_length = self._has_result_length(function, parameters)
        if depth and (self.is_c or has_length or is_text):
            length = f"(long)*(gj_item_{number}_{last} *)gj_{last}" if has_length else "-1"
            result = f"gj_of_array({item}, {depth}, gj_array, {length})"
            return f"{{ const void *gj_array = {call}; gj->result = {result}; }}"
        if not self.is_c:
            return f"({call}, gj::Result{{gj->result}});"
        if self.found.resolved(function.result).base == "void":
            return f"{call};"
        result = f"gj_of_number({item}, &gj_number)"
        return f"{{ gj_item_{number}_{place} gj_number = {call}; gj->result = {result}; }}"


def item_types(
    wanted: exercise.Function, parameters: Sequence[str], functions: Sequence[Function]
) -> dict[str, str]:
    """Returns the type for each of a template's parameters: that of the first argument that it is for."""
    found: dict[str, str] = {}
    for name, items in wanted.item_types:
        for function in (each for each in functions if each.name in spellings(name)):
            for parameter, item in zip(function.parameters, items, strict=False):
                for word in re.findall(r"\w+", parameter.type.base):
                    found.setdefault(word, _ITEM_TYPES[item])
    return {name: found.get(name, _ITEM_TYPES["int"]) for name in parameters}


def _least(function: Function) -> int:
    """Returns the fewest arguments that it takes."""
    return sum(not each.has_default for each in function.parameters)


def _is_constructor(target: _Target) -> bool:
    return target.owner is not None and target.letter == "C" and target.function.name == target.owner.name


def _is_plain_struct(own: Class) -> bool:
    has_constructor = any(each.name == own.name for each in own.methods)
    return bool(own.fields) and not (own.has_hidden_fields or own.bases or has_constructor or own.is_abstract)


def _fields_as_parameters(own: Class) -> tuple[Parameter, ...]:
    """A plain struct is made of its fields, in their order."""
    texts = (f"decltype({own.name}::{name})" for name in own.fields if _is_plain_struct(own))
    return tuple(Parameter("", Type(text), text, has_default=True) for text in texts)


def _own_class(own: Class, alias: str) -> str:
    """Its functions are templates, so that only those that are used must compile."""
    made, new = "throw Unfit();", "throw Unfit();"
    if _is_plain_struct(own):
        fields = ", ".join(f"decltype(T::{name})" for name in own.fields)
        made = f"return read_fields<T, {fields}>(value, Upto<{len(own.fields)}>::type());"
        new = "return object(new T(from_items<T>(value)), true);"
    return (
        f"namespace gj {{ template <> struct Own<{alias}> : std::true_type {{\n"
        f"template <class T = {alias}> static T from_items(const gj_value &value) {{ {made} }}\n"
        f"template <class T = {alias}> static gj_value new_from_items(const gj_value &value) {{ {new} }}\n"
        "template <class T> static gj_value fields(const T &value);\n"
        "}; }"
    )


def _fields_of(own: Class, alias: str) -> str:
    """An object is compared by its fields, and cannot be if any is private."""
    if own.has_hidden_fields or own.bases or not own.fields:
        body = f'return gj_of_name(GJ_UNREADABLE, "{own.name}");'
    else:
        items = [f'gj_of_name(GJ_TEXT, "{own.name}")']
        items += [
            each for name in own.fields for each in (f'gj_of_name(GJ_TEXT, "{name}")', f"write(value.{name})")
        ]
        stores = "".join(f"record.as.items[{place}] = {item}; " for place, item in enumerate(items))
        body = f"gj_value record = gj_of_items(GJ_RECORD, {len(items)}); {stores}return record;"
    return f"namespace gj {{ template <class T> gj_value Own<{alias}>::fields(const T &value) {{ {body} }} }}"
