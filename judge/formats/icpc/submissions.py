"""The example submissions, and what their folders, submissions.yaml and tags expect of them."""

import re
from dataclasses import replace
from pathlib import Path

from judge.files.yaml import Node
from judge.formats.icpc.groups import Marking
from judge.formats.icpc.package import DRAFT_VERSIONS, Package, glob_pattern, mapping
from judge.formats.icpc.programs import LANGUAGE_IDS
from judge.formats.packages.programs import peer_language, program_files, usable_program
from judge.model.variant import Rule, Variant
from judge.model.verdict import Verdict

# The format has no MLE or OLE. Its tools see the first as a crash; a flood of output ends however it ends.
AC = frozenset({Verdict.AC})
WA = frozenset({Verdict.WA, Verdict.OLE})
TLE = frozenset({Verdict.TLE, Verdict.OLE})
RTE = frozenset({Verdict.RTE, Verdict.MLE, Verdict.OLE})
ANY = AC | WA | TLE | RTE
_VERDICTS = {"AC": AC, "WA": WA, "TLE": TLE, "RTE": RTE}

STANDARD_FOLDERS = ("accepted", "wrong_answer", "time_limit_exceeded", "run_time_error")
_DEFAULT_RULES = {
    "accepted": Rule(permitted=AC),
    "rejected": Rule(required=WA | TLE | RTE),
    "wrong_answer": Rule(permitted=AC | WA, required=WA),
    "time_limit_exceeded": Rule(permitted=AC | TLE, required=TLE),
    "run_time_error": Rule(permitted=AC | RTE, required=RTE),
    "brute_force": Rule(permitted=AC | TLE | RTE, required=TLE | RTE),
}
# What the legacy text allows, beyond a first failure with the folder's verdict.
_LEGACY_ALTERNATIVES = {
    "wrong_answer": Rule(permitted=AC | WA, required=WA),
    "time_limit_exceeded": Rule(permitted=AC | WA | TLE, required=TLE),
    "run_time_error": Rule(permitted=ANY, required=RTE),
}
# DOMjudge's and BAPCtools' names, in tags and as folders.
_NAMED_VERDICTS = {
    name: verdicts
    for names, verdicts in {
        "accepted correct ac": AC,
        "wrong_answer no_output wa": WA,
        "time_limit_exceeded timelimit time_limit tle": TLE,
        "run_time_error run_error runtime_error rte memory_limit memory_limit_exceeded": RTE,
        "output_limit output_limit_exceeded": frozenset({Verdict.OLE}),
        "compiler_error compile_error": frozenset({Verdict.CE}),
        "check_manually": ANY,
    }.items()
    for name in names.split()
}
_TAG = re.compile(rb"@EXPECTED_RESULTS@:([\w ,\t-]*)", re.IGNORECASE)
_RULE_KEYS = ("permitted", "required", "score", "message", "use_for_time_limit")
_PROGRAM_KEYS = ("language", "entrypoint", "authors", "model_solution")


def read_variants(package: Package, marking: Marking) -> tuple[Variant, ...]:
    """Every submission that can be judged here and has an expectation, the accepted ones first."""
    home = package.root / "submissions"
    globs = mapping(package.yaml(home / "submissions.yaml"))
    # problemtools, for which drafts were written, judges them the legacy way.
    legacy = (package.legacy or package.version in DRAFT_VERSIONS) and not globs
    variants = []
    for folder in package.children(home):
        if not folder.is_dir() and folder.name != "submissions.yaml":
            package.note("submissions without an expected verdict are not judged", folder)
        for path in package.children(folder):
            name = f"{folder.name}/{path.name}"
            entries = {glob: node for glob, node in globs.items() if _scoped(glob, node).covers(name)}
            if variant := _read_variant(package, path, entries, marking, legacy):
                variants.append(
                    replace(variant, peer_language=peer_language(variant.program, package.config))
                )
    return tuple(sorted(variants, key=lambda variant: variant.verdicts != AC))


def _read_variant(
    package: Package, path: Path, entries: dict[str, Node], marking: Marking, legacy: bool
) -> Variant | None:
    facts = {key: node for entry in entries.values() for key, node in entry.mapping().items() if node.value}
    language, entry = (facts[key].text() if key in facts else "" for key in ("language", "entrypoint"))
    program = usable_program(package, path, "submissions", LANGUAGE_IDS.get(language, (language,))[0], entry)
    if program is None:
        return None
    folder = path.parent.name
    tagged = None if folder in STANDARD_FOLDERS else _tagged_verdicts(package, path)
    rules = _rules(package, folder, entries, Rule() if tagged else _DEFAULT_RULES.get(folder, Rule()))
    graded_by = marking.scoring if marking.scoring and marking.scoring.graders else None
    if tagged:
        return Variant(program, folder, tagged, rules)
    if folder == "partially_accepted" and marking.scoring:
        verdicts = AC if graded_by else _possible_verdicts(rules)
        return Variant(program, folder, verdicts, rules, None, graded_by, marking.best_score)
    if legacy and folder in _LEGACY_ALTERNATIVES:
        alternative = _LEGACY_ALTERNATIVES[folder]
        return Variant(program, folder, alternative.required, (), alternative, graded_by)
    if rules:
        timed = tuple(
            replace(rule, bounds_time=rule.bounds_time and (not legacy or folder == "accepted"))
            for rule in rules
        )
        return Variant(program, folder, _possible_verdicts(rules), timed)
    if named := _NAMED_VERDICTS.get(folder.lower().replace("-", "_")):
        return Variant(program, folder, named)
    package.note("submissions without an expected verdict are not judged", path)
    return None


def _possible_verdicts(rules: tuple[Rule, ...]) -> frozenset[Verdict]:
    verdicts = ANY
    for rule in rules:
        if rule.permitted and not rule.scope:
            verdicts &= rule.permitted
        if rule.required and Verdict.AC not in rule.required:
            verdicts -= AC
    return verdicts or ANY  # rules that contradict each other say so better than an empty set


def _tagged_verdicts(package: Package, path: Path) -> frozenset[Verdict]:
    verdicts: frozenset[Verdict] = frozenset()
    for file in program_files(package, path):
        if tag := _TAG.search(file.data):
            for name in tag[1].decode().lower().replace("-", "_").replace(",", " ").split():
                if name not in _NAMED_VERDICTS:
                    package.note(
                        "unknown verdicts after @EXPECTED_RESULTS@ are ignored", f"{name} in {path.name}"
                    )
                verdicts |= _NAMED_VERDICTS.get(name, frozenset())
    return verdicts


def _scoped(glob: str, node: Node) -> Rule:
    try:
        return Rule(glob, glob_pattern(glob))
    except ValueError as cause:
        raise Node(glob, node.key_location or node.location).error(str(cause)) from None


def _rules(package: Package, folder: str, entries: dict[str, Node], default: Rule) -> tuple[Rule, ...]:
    rules = [default]
    for glob, entry in entries.items():
        members = entry.mapping()
        if glob.removesuffix("/") == folder:  # the bare name changes the default; any other glob adds to it
            rules[0] = _amended(default, members)
        else:
            rules.append(_amended(Rule(), members))
        for key in (key for key in members if key not in _RULE_KEYS + _PROGRAM_KEYS):
            if isinstance(members[key].value, dict):
                rules.append(_amended(_scoped(key, members[key]), package.known(members[key], _RULE_KEYS)))
            else:
                package.note("unknown keys are ignored", f"{key} in submissions/submissions.yaml")
    return tuple(rule for rule in rules if rule.permitted or rule.required or rule.score or rule.message)


def _amended(rule: Rule, members: dict[str, Node]) -> Rule:
    members = {key: node for key, node in members.items() if node.value is not None}
    if node := members.get("permitted"):
        rule = replace(rule, permitted=_verdict_set(node))
    if node := members.get("required"):
        rule = replace(rule, required=_verdict_set(node))
    if node := members.get("message"):
        rule = replace(rule, message=node.text())
    if node := members.get("score"):
        ends = [item.number() for item in node.items()]
        if len(ends) not in (1, 2) or ends[0] > ends[-1]:
            raise node.error("a score is a number, or a list of the lowest and the highest")
        rule = replace(rule, score=(ends[0], ends[-1]))
    if node := members.get("use_for_time_limit"):
        if node.text() == "lower":
            rule = replace(rule, permitted=(rule.permitted or ANY) - {Verdict.TLE})
        elif node.text() == "upper":
            rule = replace(rule, required=TLE)
        else:
            rule = replace(rule, bounds_time=node.boolean())
    return rule


def _verdict_set(node: Node) -> frozenset[Verdict]:
    return frozenset().union(*(_VERDICTS[item.choice(_VERDICTS, "verdict")] for item in node.items()))
