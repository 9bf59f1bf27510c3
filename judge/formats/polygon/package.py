"""A Polygon package while it is being read: its descriptor, and the files that it names."""

from pathlib import Path

from judge.files.xml import Element, read_xml
from judge.files.yaml import Node
from judge.formats.packages.folder import PackageFolder
from judge.formats.polygon import descriptor
from judge.model.config import Config
from judge.model.errors import Location, ProblemError


class Package(PackageFolder):
    def __init__(self, root: Path, config: Config) -> None:
        super().__init__(root, config)
        path = descriptor(root)
        assert path
        self.xml = read_xml(path, config.encodings)
        testsets = self.xml.all("judging/testset")
        if not testsets:
            hint = "It has no <judging> with a <testset>. PCMS and CATS give their own files this name too."
            raise ProblemError("this is not the problem.xml of a Polygon package", Location(str(path)), hint)
        self.testset = next((each for each in testsets if each.get("name") == "tests"), testsets[0])
        for other in testsets:
            if other is not self.testset:
                self.note(f'only the testset "{self.testset.get("name")}" is used, not', other.get("name"))

    def path(self, node: Node) -> Path:
        """What the descriptor names, whether it exists or not."""
        path = self.root / node.text().replace("\\", "/")
        if (
            not path.resolve().is_relative_to(self.root.resolve())
            or ".." in path.parts[len(self.root.parts) :]
        ):
            raise node.error(f'"{node.text()}" is not inside the package')
        return path

    def file(self, node: Node) -> Path:
        if not (path := self.path(node)).is_file():
            raise node.error(f'the package has no "{node.text()}"')
        return path

    def numbered(self, testset: Element, kind: str, number: int) -> Path:
        """The `input` or the `answer` of a test, from 1."""
        pattern = testset.one(f"{kind}-path-pattern").content
        try:
            return self.path(Node(pattern.text() % number, pattern.location))
        except (TypeError, ValueError):
            raise pattern.error("this pattern needs one number in it", "Write tests/%02d.") from None
