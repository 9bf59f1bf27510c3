"""Finding where a program spins, with a copy in which each loop and function reports that it still runs.

The copy counts the rounds of its loops and the calls of its functions. A period ends each time the count has
doubled, and a site prints one line in each period in which it runs. So the last periods cover most of the
run, however it ends. They name the endless loop and all that it runs, and nothing around it.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tree_sitter import Language, Node, Parser

from judge.languages.generic.syntax import contains, text_of, walk
from judge.model.diagnosis import Place

MARK = "judge-spin"  # starts a line of the report: the count at which the period ends, and the site's number
MAX_SITES = 500
_MIN_COUNT = 1024  # a program that passes fewer sites spends its time elsewhere
_LOOP = re.compile(
    r"(while|for|do|loop|do_while|enhanced_for|foreach|for_in)_(statement|expression)|for_range_loop"
)
_ITEM_LOOP = re.compile(
    r"for(each)?\b[^;]*(\b(in|of|range)\b|[^:]:[^:=])|(?!while|until|for)\S+\.(each|times|upto)"
)
_FUNCTION = re.compile(r"(function|method)_(definition|declaration|item)|local_function_statement")

Insert = tuple[int, str]  # a place in the source's bytes, and the text to put there


@dataclass(frozen=True, slots=True)
class Site:
    file: str
    node: Node
    name: str = ""  # a function's; a loop has none


@dataclass(frozen=True, slots=True)
class Spin:
    place: Place
    function: str = ""  # the name of the function that recurs. Without one, it is a loop
    goes_through_items: bool = False  # the loop has no condition of its own, but takes one item after another


class Loops:
    """Suits the languages that write their blocks in braces. Each language's `loops.py` has a subclass."""

    grammar: Callable[[], object]
    call = "gj_tick_FILE(SITE);"
    prelude = ""  # it goes before the first line, on that line
    ending = ""  # it goes after the last. In all three, FILE stands for the file's number

    def sites(self, file: str, source: bytes) -> list[Site]:
        root = Parser(Language(type(self).grammar())).parse(source).root_node
        sites = (Site(file, node, self.name_of(node)) for node in walk(root))
        return [site for site in sites if site.name or self.is_loop(site.node)]

    def is_loop(self, node: Node) -> bool:
        return _LOOP.fullmatch(node.type) is not None

    def name_of(self, node: Node) -> str:
        """Returns the name of the function that a node defines, if it defines one."""
        name = node.child_by_field_name("name") if _FUNCTION.fullmatch(node.type) else None
        return text_of(name) if name else ""

    def body_of(self, node: Node) -> Node | None:
        return node.child_by_field_name("body")

    def inserts(self, site: Site, call: str) -> list[Insert]:
        """Returns what makes the call at the start of the site's body."""
        body = self.body_of(site.node)
        if body is None:
            return []
        if text_of(body).startswith("{"):
            return [(body.start_byte + 1, call)]
        return [] if site.name else [(body.start_byte, "{" + call), (body.end_byte, "}")]

    def prelude_place(self, source: bytes) -> int:
        return 0

    def instrument(self, source: bytes, sites: Mapping[int, Site], file_number: int) -> bytes:
        """`sites` are those of this file, by their numbers."""

        def filled(text: str) -> str:
            return (
                text.replace("FILE", str(file_number)).replace("MARK", MARK).replace("MOST", str(MAX_SITES))
            )

        inserts = [(self.prelude_place(source), filled(self.prelude))]
        for number, site in sites.items():
            inserts += self.inserts(site, filled(self.call).replace("SITE", str(number)))
        pieces, done = [], 0
        for place, text in sorted(inserts, key=lambda insert: insert[0]):
            pieces += [source[done:place], text.encode()]
            done = place
        return b"".join([*pieces, source[done:], b"\n", filled(self.ending).encode()])


def find_spin(report: str, sites: Sequence[Site]) -> Spin | None:
    """Returns the loop or the recursion that drives all that still ran at the end, if there is one."""
    lines = [(int(end), int(site)) for end, site in re.findall(rf"{MARK} (\d{{1,19}}) (\d{{1,3}})\b", report)]
    last_end = max((end for end, _ in lines), default=0)
    if last_end < _MIN_COUNT:
        return None
    # The last period may have only just begun, so the one before it counts too.
    start = next(at for at, (end, _) in enumerate(lines) if 2 * end >= last_end)
    running = [sites[number] for number in sorted({site for _, site in lines[start:]}) if number < len(sites)]
    driven = {site: _driven_by(site, sites) for site in running}
    drivers = [site for site in running if driven[site] >= set(running) - {site}]
    for site in drivers:
        if site.name and site in driven[site]:  # a loop in a recursive function only serves the recursion
            back = {each.name for each in running if each.name and site in driven[each]}
            call = next((node for node in _calls_in(site) if text_of(node) in back), site.node)
            return Spin(Place(site.file, call.start_point[0] + 1), site.name)
    loop = next((site for site in drivers if not site.name), None)
    if loop is None:
        return None
    goes_through_items = _ITEM_LOOP.match(text_of(loop.node).partition("\n")[0][:200]) is not None
    return Spin(Place(loop.file, loop.node.start_point[0] + 1), goes_through_items=goes_through_items)


def _calls_in(site: Site) -> Iterator[Node]:
    """Yields the names that a site uses. A function's own name, in its heading, is no use of it."""
    names = (node for node in walk(site.node) if node.type.endswith("identifier") and not node.child_count)
    is_heading = bool(site.name)
    for node in names:
        if is_heading and text_of(node) == site.name:
            is_heading = False
        else:
            yield node


def _driven_by(start: Site, sites: Sequence[Site]) -> set[Site]:
    """Returns the sites inside this one, the functions that it names, and so on."""
    found: set[Site] = set()
    waiting = [start]
    while waiting:
        site = waiting.pop()
        names = {text_of(node) for node in _calls_in(site)}
        for other in sites:
            is_inside = other is not site and other.file == site.file and contains(site.node, other.node)
            if (is_inside or other.name in names) and other not in found:
                found.add(other)
                waiting.append(other)
    return found
