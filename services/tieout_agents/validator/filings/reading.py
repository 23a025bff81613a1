"""Turns a file's bytes into filings, or into a refusal that names the cause."""

import codecs

from lxml import etree

from tieout_agents.validator.filings.companyfacts import from_companyfacts
from tieout_agents.validator.filings.facts import Filing
from tieout_agents.validator.filings.xbrl import from_xbrl
from tieout_contracts.base import Refusal
from tieout_shared.caching import ParsedFiles

FORMATS = "SEC companyfacts JSON, inline XBRL or an XBRL instance"


def read_filings(name: str, content: bytes) -> list[Filing]:
    content = content.removeprefix(codecs.BOM_UTF8).lstrip()
    try:
        return [from_xbrl(content)] if b"<" in content[:4] else from_companyfacts(content)
    except KeyError as error:
        raise Refusal(f"{name} is not {FORMATS}: it lacks {error}.") from error
    except (ValueError, etree.XMLSyntaxError) as error:
        raise Refusal(f"{name} is not {FORMATS}: {error}.") from error
    except (TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise Refusal(f"{name} is not {FORMATS}: it has another structure.") from error


open_filings = ParsedFiles(read_filings, keep=8)
