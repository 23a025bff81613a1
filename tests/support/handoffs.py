"""The files of a hand-off, written out in the test that uses them."""

import difflib

from tieout import Client
from tieout.uploads.sources import Upload


def diff(path, before, after):
    """A side that is null does not exist."""
    names = ("/dev/null" if text is None else f"{side}/{path}" for side, text in (("a", before), ("b", after)))
    return "".join(difflib.unified_diff(*((text or "").splitlines(True) for text in (before, after)), *names))


def junit(**outcomes):
    """Each keyword is a test in tests/test_app.py: passed, failure, error or skipped."""
    cases = (
        f'<testcase classname="tests.test_app" name="{name}"><{outcome}/></testcase>'.replace("<passed/>", "")
        for name, outcome in outcomes.items()
    )
    return f"<testsuites><testsuite>{''.join(cases)}</testsuite></testsuites>"


def lcov(path, hits):
    return f"SF:{path}\n" + "".join(f"DA:{line},{count}\n" for line, count in hits.items()) + "end_of_record\n"


def accept(criteria, files, **request):
    evidence = [Upload(name, text.encode()) for name, text in files.items()]
    return Client().audit({"kind": "accept", "criteria": list(criteria), "evidence": evidence} | request).result


def decided(criterion, files, **request):
    return accept([criterion], files, **request)["criteria"][0]


def passing(criteria, files):
    return [row["criterion"] for row in accept(criteria, files)["criteria"] if row["passed"]]
