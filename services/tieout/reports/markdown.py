"""report.md."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from tieout_contracts.audits.review import Report
from tieout_shared import display
from tieout_shared.review_gates import by_priority

SPECIAL = re.compile(r"[\\`*\[\]<>|#~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)")


def escaped(value: object) -> str:
    """A model's text must not become a link, an image, HTML or a new table cell."""
    return SPECIAL.sub(r"\\\g<0>", " ".join(str(value).split()))


@cache
def environment() -> Environment:
    loader = PackageLoader(__package__)
    templates = Environment(
        loader=loader, finalize=escaped, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters |= {"money": display.money, "months": display.months, "percent": display.percent}
    templates.filters |= {"quantity": display.quantity, "by_priority": by_priority, "cited": display.cited}
    return templates


def render(report: Report) -> str:
    return environment().get_template("report.md.j2").render(dict(report), digest=report.stamp().inputs_digest)
