"""An acceptance as JUnit XML: a test case for each criterion."""

from xml.etree.ElementTree import Element, SubElement, tostring

from tieout_contracts.base import Reply


def as_junit(reply: Reply) -> bytes:
    """A run with no result is one case in error, so that it cannot pass for an empty suite."""
    rows = (reply.result or {}).get("criteria", [])
    counts = {"tests": len(rows) or 1, "failures": sum(not row["passed"] for row in rows), "errors": int(not rows)}
    suite = Element("testsuite", {key: str(count) for key, count in counts.items()}, name="tieout accept")
    for row in rows:
        case = SubElement(suite, "testcase", classname="accept", name=row["criterion"])
        if row["passed"]:
            SubElement(case, "system-out").text = row["feedback"]
        else:
            SubElement(case, "failure", message=row["feedback"])
    if not rows:
        case = SubElement(suite, "testcase", classname="accept", name=reply.outcome)
        SubElement(case, "error", message=reply.error or "")
    document: bytes = tostring(suite, encoding="utf-8", xml_declaration=True)
    return document
