"""The functions and classes that C or C++ files declare, with the text of their types."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from tree_sitter import Node

from judge.languages.c.outline import declarators, field_text, parse
from judge.languages.generic.syntax import text_of
from judge.model.program import SourceFile

_CLASSES = ("class_specifier", "struct_specifier")
_NAMES = ("identifier", "field_identifier", "type_identifier", "operator_name")
_FUNCTIONS = ("function_definition", "declaration", "field_declaration")
_NUMBER = re.compile(
    r"(?:(?:std::)?(?:u?int(?:_fast|_least|max|ptr)?\d*_t|s?size_t|ptrdiff_t)\b"
    r"|\b(?:un)?signed|\b(?:char|short|int|long|float|double|bool|_Bool|enum \w+)\b|\s)+"
)


@dataclass(frozen=True, slots=True)
class Type:
    """A type as a declaration spells it, in parts."""

    base: str  # without `const`
    depth: int = 0  # of pointers and arrays
    is_reference: bool = False
    is_const: bool = False
    row_length: str = ""  # the second bound of `int grid[][10]`

    @property
    def is_number(self) -> bool:
        return _NUMBER.fullmatch(self.base) is not None


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    type: Type
    text: str  # its whole declaration, without any default value
    has_default: bool


@dataclass(frozen=True, slots=True)
class Function:
    name: str
    scope: tuple[str, ...]  # the namespaces and classes round it
    parameters: tuple[Parameter, ...]
    result: Type
    file: str
    has_body: bool
    is_static: bool = False
    is_public: bool = True
    template_parameters: tuple[str, ...] = ()


@dataclass(slots=True)
class Class:
    name: str
    scope: tuple[str, ...]
    file: str
    template_parameters: tuple[str, ...] = ()  # those without a default; "" for one that is no type
    bases: tuple[str, ...] = ()
    methods: list[Function] = field(default_factory=list)  # with its constructors
    fields: list[str] = field(default_factory=list)  # the public ones
    aliases: list[str] = field(default_factory=list)  # its `using` and `typedef` lines
    inner_names: list[str] = field(default_factory=list)  # of the classes and enums inside it
    has_hidden_fields: bool = False
    is_abstract: bool = False


@dataclass(slots=True)
class Declarations:
    functions: list[Function] = field(default_factory=list)
    classes: list[Class] = field(default_factory=list)
    aliases: dict[str, Type] = field(default_factory=dict)  # outside any class
    defined: set[str] = field(default_factory=set)  # the last names of all functions that have a body
    has_syntax_error: bool = False

    def resolved(self, type: Type) -> Type:
        """Returns `char *` for `string`, where that is a typedef."""
        for _ in range(10):
            if inner := self.aliases.get(type.base):
                type = replace(
                    type,
                    base=inner.base,
                    depth=type.depth + inner.depth,
                    row_length=type.row_length or (inner.row_length if type.depth else ""),
                )
        return type


@lru_cache(maxsize=16)
def declarations_in(files: Sequence[SourceFile], is_c: bool) -> Declarations:
    found = Declarations()
    for file in files:
        root = parse(file.data, is_c)
        found.has_syntax_error |= root.has_error
        _Reader(found, file.name).read(root, ())
    return found


class _Reader:
    def __init__(self, found: Declarations, file: str) -> None:
        self._found, self._file = found, file

    def read(
        self, parent: Node, scope: tuple[str, ...], owner: Class | None = None, is_public: bool = True
    ) -> None:
        for node in parent.named_children:
            if node.type == "access_specifier":
                is_public = text_of(node).startswith("public")
            else:
                self._read_one(node, scope, owner, is_public, ())

    def _read_one(
        self,
        node: Node,
        scope: tuple[str, ...],
        owner: Class | None,
        is_public: bool,
        template: tuple[str, ...],
    ) -> None:
        if node.type == "template_declaration":
            parameters = _template_parameters(node)
            if parameters is not None:  # otherwise it is a specialisation
                self._read_one(node.named_children[-1], scope, owner, is_public, parameters)
        elif node.type == "namespace_definition" and (body := node.child_by_field_name("body")):
            self.read(body, (*scope, *filter(None, field_text(node, "name").split("::"))))
        elif node.type == "friend_declaration":
            self.read(node, scope[:-1])
        elif node.type in ("type_definition", "alias_declaration"):
            self._read_alias(node, scope, owner, is_public)
        elif node.type == "using_declaration" and owner:
            owner.methods += self._inherited_constructors(node, owner)
        elif node.type == "preproc_def" and _NUMBER.fullmatch(value := field_text(node, "value").strip()):
            self._found.aliases[field_text(node, "name")] = Type(value)
        elif node.type in _CLASSES:
            self._read_class(node, scope, owner, is_public, template)
        elif node.type == "enum_specifier" and (name := field_text(node, "name")):
            (owner.inner_names if owner else []).append(name)
        elif node.type in _FUNCTIONS:
            if (kind := node.child_by_field_name("type")) and kind.child_by_field_name("body"):
                self._read_one(kind, scope, owner, is_public, template)
            self._read_declaration(node, scope, owner, is_public, template)
        elif node.type.startswith(("preproc_", "linkage_", "declaration_list", "ERROR")):
            self.read(node, scope, owner, is_public)

    def _inherited_constructors(self, node: Node, owner: Class) -> list[Function]:
        """Returns those that `using Base::Base` brings."""
        name = re.findall(r"\w+", text_of(node))[-1]
        methods = (method for base in self._found.classes if base.name == name for method in base.methods)
        inherited = [replace(method, name=owner.name) for method in methods if method.name == name]
        self._found.defined |= {owner.name} if inherited else set()
        return inherited

    def _read_alias(self, node: Node, scope: tuple[str, ...], owner: Class | None, is_public: bool) -> None:
        kind, name = node.child_by_field_name("type"), field_text(node, "name")
        if owner:
            owner.aliases.append(text_of(node))
        elif node.type == "alias_declaration" and kind:
            self._found.aliases[name] = _type_of(kind, kind.child_by_field_name("declarator"))
        elif kind:
            for declarator in node.children_by_field_name("declarator"):
                name, type = _name_in(declarator), _type_of(node, declarator)
                if kind.type == "enum_specifier":
                    type = Type("int")
                elif kind.type in _CLASSES:
                    self._read_class(kind, scope, None, is_public, (), field_text(kind, "name") or name)
                    continue
                bounds = _bounds(declarator)
                self._found.aliases[name] = replace(type, row_length=bounds[0]) if len(bounds) == 1 else type

    def _read_class(
        self,
        node: Node,
        scope: tuple[str, ...],
        outer: Class | None,
        is_public: bool,
        template: tuple[str, ...],
        name: str = "",
    ) -> None:
        name, body = name or field_text(node, "name"), node.child_by_field_name("body")
        if outer:
            outer.inner_names.append(name)
        if not (body and name.isidentifier() and is_public):
            return
        clause = next((each for each in node.named_children if each.type == "base_class_clause"), None)
        is_inherited = clause and ("public" in text_of(clause) or node.type == "struct_specifier")
        bases = re.findall(r"\w+", text_of(clause)) if clause and is_inherited else []
        own = Class(name, scope, self._file, template, tuple(bases))
        self.read(body, (*scope, name), own, node.type == "struct_specifier")
        self._found.classes.append(own)

    def _read_declaration(
        self,
        node: Node,
        scope: tuple[str, ...],
        owner: Class | None,
        is_public: bool,
        template: tuple[str, ...],
    ) -> None:
        is_static = any(text_of(each) == "static" for each in node.children)
        for declarator in node.children_by_field_name("declarator"):
            heading = next(
                (each for each in declarators(declarator) if each.type == "function_declarator"), None
            )
            name = field_text(heading, "declarator") if heading else ""
            if not heading or name.startswith("("):  # a field, or a pointer to a function
                if owner and not is_static:
                    is_readable = is_public and not heading
                    owner.fields += [_name_in(declarator)] if is_readable else []
                    owner.has_hidden_fields |= not is_readable
                continue
            ending = "".join(text_of(node).split())[-9:] if not node.child_by_field_name("body") else ""
            has_body = node.type == "function_definition" and not ending.endswith(("=delete;", "=0;"))
            last_name = "".join(name.rpartition("::")[2].split())
            self._found.defined |= {last_name} if has_body else set()
            if owner and ending.endswith("=0;"):
                owner.is_abstract = True
            if "::" in name or ending.endswith("=delete;"):
                continue
            parameters = tuple(_parameters(heading))
            result = _type_of(node, declarator)
            function = Function(
                last_name, scope, parameters, result, self._file, has_body, is_static, is_public, template
            )
            (owner.methods if owner else self._found.functions).append(function)


def _template_parameters(node: Node) -> tuple[str, ...] | None:
    listed = node.child_by_field_name("parameters")
    parameters = [each for each in listed.named_children if each.type != "comment"] if listed else []
    # One with a default counts too if it is the first, as in `template <class T = int>`.
    needed = [each for each in parameters if not each.type.startswith("optional")] or parameters[:1]
    names = (_type_parameter(each) for each in needed)
    return tuple(names) if parameters else None


def _type_parameter(node: Node) -> str:
    words = re.findall(r"[\w:]+", text_of(node).partition("=")[0])
    is_type = "type_parameter" in node.type or (
        len(words) == 2 and not _NUMBER.fullmatch(words[0])
    )  # a concept
    return words[-1] if is_type else ""


def _parameters(heading: Node) -> Iterator[Parameter]:
    listed = heading.child_by_field_name("parameters")
    for node in listed.named_children if listed else ():
        declarator = node.child_by_field_name("declarator")
        if node.type != "comment" and text_of(node) != "void":
            default = node.child_by_field_name("default_value")
            text = (node.text or b"")[: default.start_byte - node.start_byte] if default else node.text or b""
            declared = text.decode(errors="replace").rstrip().removesuffix("=")
            yield Parameter(_name_in(declarator), _type_of(node, declarator), declared, default is not None)


def _name_in(declarator: Node | None) -> str:
    return "".join(text_of(each) for each in declarators(declarator) if each.type in _NAMES)


def _bounds(declarator: Node | None) -> list[str]:
    """Returns those of its arrays, the last first."""
    return [field_text(each, "size") for each in declarators(declarator) if "array" in each.type]


def _type_of(declaration: Node, declarator: Node | None) -> Type:
    kinds = [each.type for each in declarators(declarator)]
    depth, bounds = sum("pointer" in kind or "array" in kind for kind in kinds), _bounds(declarator)
    has_rows = (
        depth == 2
        and "array" in kinds[0]
        and (len(bounds) == 2 or any("parenthesized" in kind for kind in kinds))
    )
    return Type(
        " ".join(field_text(declaration, "type").split()),
        depth,
        any("reference" in kind for kind in kinds),
        any(text_of(each) == "const" for each in declaration.children),
        bounds[0] if has_rows else "",
    )
