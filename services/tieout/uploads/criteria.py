"""Reads acceptance criteria from a text list, a YAML list, or the front matter of an agent definition."""

import re
from collections.abc import Iterator

import yaml

from tieout_contracts.base import Refusal
from tieout_shared.unpacking import text_of

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)", re.DOTALL)
BULLET = re.compile(r"\s*(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?")
HEADING = re.compile(r"#+(\s.*)?|-{3,}|={3,}|\**(acceptance )?criteria:?\**:?", re.IGNORECASE)


def read_criteria(name: str, content: bytes) -> list[str]:
    try:
        text = text_of(name, content).replace("\r\n", "\n")
        if name.lower().endswith((".yaml", ".yml", ".json")):
            return list(from_data(yaml.safe_load(text)))
        front = FRONT_MATTER.match(text)
        if front and re.search(r"^(validators|criteria)\s*:", front[1], re.MULTILINE):
            return list(from_data(yaml.safe_load(front[1])))
        return from_text(text[front.end() :] if front else text)
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        raise Refusal(f"{name} cannot be read as criteria: {' '.join(str(error).split())}.") from error


def from_text(text: str) -> list[str]:
    """One criterion a line. An indented line with no bullet continues the one above."""
    criteria: list[str] = []
    for line in text.splitlines():
        if not line.strip() or HEADING.fullmatch(line.strip()):
            continue
        if bullet := BULLET.match(line):
            criteria.append(line[bullet.end() :].strip())
        elif line[0].isspace() and criteria:
            criteria[-1] += f" {line.strip()}"
        else:
            criteria.append(line.strip())
    return criteria


def from_data(data: object) -> Iterator[str]:
    lists = [data]
    if isinstance(data, dict):
        validators = data.get("validators") or []
        owners = [data, *(validators if isinstance(validators, list) else [validators])]
        if not all(isinstance(owner, dict) for owner in owners):
            raise ValueError("each validator should be a mapping with `criteria`")
        lists = [owner.get("criteria") for owner in owners]
    for criteria in filter(None, lists):
        if isinstance(criteria, str):
            yield from from_text(criteria)
        elif isinstance(criteria, list) and all(isinstance(criterion, str) for criterion in criteria):
            yield from criteria
        else:
            raise ValueError("each criterion should be text, so quote one that holds a colon")
