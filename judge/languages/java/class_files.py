"""What a compiled Java class declares and uses. The layout is in chapter 4 of the JVM specification."""

import struct
from typing import NamedTuple

_TEXT, _MEMBER_TAGS, _TWO_SLOT_TAGS = 1, (9, 10, 11), (5, 6)
# The size of each kind of constant, by tag. The others, but for text, take 2 bytes.
_CONSTANT_BYTES = {3: 4, 4: 4, 5: 8, 6: 8, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 17: 4, 18: 4}


class Member(NamedTuple):
    owner: str
    name: str
    signature: str


class ClassFile(NamedTuple):
    bases: list[str]  # its superclass and its interfaces
    methods: list[tuple[int, str, str]]  # access flags, name and signature
    members_used: list[Member]  # fields and methods, of any class


def read_class_file(data: bytes) -> ClassFile:
    position = 8

    def take(layout: str) -> tuple[int, ...]:
        nonlocal position
        values = struct.unpack_from(">" + layout, data, position)
        position += struct.calcsize(">" + layout)
        return values

    tags: dict[int, int] = {}
    constants: dict[int, bytes] = {}
    index, (count,) = 1, take("H")
    while index < count:
        (tags[index],) = take("B")
        size = take("H")[0] if tags[index] == _TEXT else _CONSTANT_BYTES.get(tags[index], 2)
        constants[index] = data[position : position + size]
        position += size
        index += 2 if tags[index] in _TWO_SLOT_TAGS else 1

    def text(index: int) -> str:
        return constants[index].decode("utf-8", "replace")

    def class_name(index: int) -> str:
        return text(int.from_bytes(constants[index]))

    def member(index: int) -> Member:
        owner, name_and_type = struct.unpack(">2H", constants[index])
        name, signature = struct.unpack(">2H", constants[name_and_type])
        return Member(class_name(owner), text(name), text(signature))

    _, _, superclass, interfaces = take("4H")
    bases = [class_name(base) for base in (superclass, *take(f"{interfaces}H")) if base]
    declared: list[tuple[int, str, str]] = []
    for _ in ("fields", "methods"):
        declared = []
        for _ in range(take("H")[0]):
            flags, name, signature, attributes = take("4H")
            for _ in range(attributes):
                take(f"{take('HI')[1]}x")
            declared.append((flags, text(name), text(signature)))
    return ClassFile(bases, declared, [member(index) for index, tag in tags.items() if tag in _MEMBER_TAGS])
