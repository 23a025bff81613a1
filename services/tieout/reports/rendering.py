"""The Jinja environments behind every page and Markdown report. In both, a user's text stays text."""

import base64
import hashlib
import inspect
import re
from functools import cache
from importlib import resources
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tieout_shared import display

MARKDOWN_SPECIAL = re.compile(r"[\\`*\[\]<>|#~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|(?<=\w):(?=//)|(?<=www)\.")
TONES = {
    "good": "pass passed strong solid acceptable low moderate",
    "warn": "warn warning needs_work elevated needs_input",
    "bad": "fail failed error formula_error critical major_revision refused incomplete",
}


def tone(word: str) -> str:
    """The colour of a verdict, as a CSS class."""
    return next((name for name, words in TONES.items() if word in words.split()), "quiet")


def markdown_text(value: object) -> str:
    """Text must not become a link, an image, HTML or a new table cell."""
    return MARKDOWN_SPECIAL.sub(r"\\\g<0>", " ".join(str(value).split()))


@cache
def asset(name: str) -> Markup:
    return Markup(resources.files(__package__).joinpath("assets", name).read_text(encoding="utf-8"))


def script_hash(name: str) -> str:
    """Lets the page's content security policy run this script and no other."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(asset(name).encode()).digest()).decode()}'"


@cache
def environment(for_html: bool) -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=for_html,
        finalize=None if for_html else markdown_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    templates.filters |= dict(inspect.getmembers(display, inspect.isfunction))
    templates.filters |= {"tone": tone, "asset": asset, "script_hash": script_hash}
    return templates


def render(template: str, /, **context: Any) -> str:
    """`template` is a file in `templates`, named NAME.html.j2 or NAME.md.j2."""
    return environment(template.endswith(".html.j2")).get_template(template).render(context)
