"""XML whose values keep their places, so that they are read, and refused, as YAML's are."""

from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from judge.files.text import decode, read_limited
from judge.files.yaml import MAX_BYTES, Node
from judge.model.config import Encodings
from judge.model.errors import Location, ProblemError


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    location: Location
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    def all(self, path: str) -> list["Element"]:
        """The elements along a path of tags, such as `tests/test`."""
        found = [self]
        for tag in path.split("/"):
            found = [child for parent in found for child in parent.children if child.tag == tag]
        return found

    def one(self, path: str) -> "Element":
        if not (found := self.all(path)):
            raise ProblemError(f"<{self.tag}> has no <{path}>", self.location)
        return found[0]

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def __getitem__(self, attribute: str) -> Node:
        if attribute not in self.attributes:
            raise ProblemError(f'<{self.tag}> has no "{attribute}"', self.location)
        return Node(self.attributes[attribute], self.location)

    @property
    def content(self) -> Node:
        return Node(self.text.strip(), self.location)


def read_xml(path: Path, encodings: Encodings) -> Element:
    text = decode(read_limited(path, MAX_BYTES, ProblemError), encodings)[0]
    lines = text.split("\n")
    parser = expat.ParserCreate()
    open_elements = [Element("", {}, Location(str(path)))]

    def here() -> Location:
        line = min(parser.CurrentLineNumber, len(lines))
        return Location(str(path), line, parser.CurrentColumnNumber + 1, lines[line - 1])

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag, attributes, here())
        open_elements[-1].children.append(element)
        open_elements.append(element)

    def add_text(more: str) -> None:
        open_elements[-1].text += more

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: open_elements.pop()
    parser.CharacterDataHandler = add_text
    parser.buffer_text = True
    try:
        parser.Parse(text, True)
    except expat.ExpatError as cause:
        raise ProblemError(f"bad XML: {expat.ErrorString(cause.code)}", here()) from None
    return open_elements[0].children[0]
