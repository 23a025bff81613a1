"""Finds the company's name."""

import re

from tieout_shared.layout import Layout
from tieout_shared.vocabulary import meanings, wording_of
from tieout_shared.workbook import Workbook

TITLE_ROWS = 5
LEGAL_FORM = r"Inc|LLC|Ltd|LTD|Limited|PLC|plc|Corp|Corporation|GmbH|AG|SAS|SARL|S\.A|S\.L|Ltda|B\.V|Holdings"
LEGAL_NAME = re.compile(rf"((?:[A-Z0-9][\w&'.-]*,? ){{1,4}}(?:{LEGAL_FORM}))\b")
KIND_OF_MODEL = r"(?:\d+[- ](?:year|month) )?(?:financial|operating) (?:model|plan|projections?|forecast)\b"
MODEL_TITLE = re.compile(rf"([^\W\d][\w&.' ]{{1,30}}?)\W+{KIND_OF_MODEL}", re.IGNORECASE)
PLACEHOLDER = re.compile(
    r"[\[<]|\b(your|sample|example|template|simple|basic|saas|three|five|instructions|this|how)\b", re.IGNORECASE
)


def company_name(workbook: Workbook, layout: Layout) -> str | None:
    """From beside a "Company name" label, or else from a title such as "Acme Ltd" or "Acme: financial model"."""
    beside = (
        next(
            (layout.texts[at] for step in (1, 2) if (at := cell._replace(column=cell.column + step)) in layout.texts),
            "",
        )
        for cell, text in layout.texts.items()
        if len(text) < 25 and "company" in meanings("columns", text) and is_form(workbook, cell.sheet, cell.row)
    )
    titles = [
        text
        for cell, text in layout.texts.items()
        if cell.row <= TITLE_ROWS and is_form(workbook, cell.sheet, cell.row)
    ]
    titled = (
        found[1] for pattern in (LEGAL_NAME, MODEL_TITLE) for text in titles if (found := pattern.match(text.strip()))
    )
    names = (name.strip() for name in (*beside, *titled))
    return next(
        (name for name in names if wording_of(name).unknown and len(name) < 60 and not PLACEHOLDER.search(name)), None
    )


def is_form(workbook: Workbook, sheet: str, row: int) -> bool:
    """As against a row of a list, such as one of comparable companies."""
    return sum(value is not None for value in workbook.sheets[sheet].rows[row - 1]) <= 3
