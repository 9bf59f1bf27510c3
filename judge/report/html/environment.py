"""The templates, and what they may call. Every page extends base.html and draws on macros.html."""

import base64
import hashlib
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from judge.files.text import printable
from judge.model.cases import HiddenCase
from judge.model.codec import to_json
from judge.model.statement_languages import language_name
from judge.model.units import counted, show_bytes, show_ms, show_score
from judge.model.verdict import Verdict
from judge.report import search
from judge.report.commands import command_line, command_to_show
from judge.report.explanation import explain_mark
from judge.report.html import difference, figures, grids, lines, palette
from judge.report.html.source import highlight
from judge.report.html.statement import direction_of, statement_html
from judge.report.stderr import stderr_parts


def render(template: str, **context: object) -> str:
    """A whole page. Values are escaped, and control characters anywhere in it are spelt out."""
    return printable(report_environment().get_template(template).render(context))


def _policy_hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _percent(used: float, limit: float) -> float:
    return round(min(100, 100 * used / limit), 1) if limit > 0 else 0


# These two are drawn for every test of every submission, where macro calls would be most of a report's time.
@cache
def _badge(verdict: Verdict) -> Markup:
    return Markup('<abbr class="badge {0}" title="{1}">{0}</abbr>').format(verdict.value, verdict.label)


def _meter(used: float, limit: float, warn: bool = True) -> Markup:
    kind, width = "meter full" if warn and used >= limit else "meter", _percent(used, limit)
    return Markup(f'<svg class="{kind}" aria-hidden="true"><rect width="{width}%" height="100%"/></svg>')


@cache
def report_environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("judge.report.html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        ms=show_ms,
        bytes=show_bytes,
        counted=counted,
        points=show_score,
        badge=_badge,
        meter=_meter,
        percent=_percent,
        policy_hash=_policy_hash,
        highlight=highlight,
        statement_html=statement_html,
        direction=direction_of,
        language_name=language_name,
        command_line=command_line,
        json=to_json,
    )
    environment.tests["hidden"] = lambda case: isinstance(case, HiddenCase)
    environment.globals.update(
        Verdict=Verdict,
        colours=palette.COLOURS,
        compare=difference.compare,
        draw=grids.draw,
        figures=figures.figures,
        describe_stray=lines.described,
        explain_mark=explain_mark,
        search_keywords=search.KEYWORDS,
        search_spellings=search.SPELLINGS,
        submission_entry=search.submission_entry,
        stderr_parts=stderr_parts,
        command_to_show=command_to_show,
    )
    return environment
