"""Finds the company's name."""

import re
from itertools import chain

from tieout_shared.layout import Layout
from tieout_shared.vocabulary import meanings, wording_of
from tieout_shared.workbook import Cell, Workbook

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
    texts = layout.texts
    labels = (cell for cell, text in texts.items() if len(text) < 25 and "company" in meanings("columns", text))
    beside = (
        (at, texts[at])
        for cell in labels
        for step in (1, 2)
        if (at := cell._replace(column=cell.column + step)) in texts
    )
    titles = [(cell, text.strip()) for cell, text in texts.items() if cell.row <= TITLE_ROWS]
    titled = (
        (cell, found[1]) for form in (LEGAL_NAME, MODEL_TITLE) for cell, text in titles if (found := form.match(text))
    )
    names = (name.strip() for cell, name in chain(beside, titled) if is_name(name) and is_form(workbook, cell))
    return next(names, None)


def is_name(text: str) -> bool:
    return len(text) < 60 and wording_of(text).unknown > 0 and not PLACEHOLDER.search(text)


def is_form(workbook: Workbook, cell: Cell) -> bool:
    """As against a row of a list, such as one of comparable companies."""
    return len(row := workbook.sheets[cell.sheet].rows[cell.row - 1]) - row.count(None) <= 3
