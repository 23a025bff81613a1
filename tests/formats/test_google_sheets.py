import pytest

from support.formats import PLAN, xlsx
from support.web import LocalServer
from tieout import Client
from tieout.uploads import google_sheets, sources

LINK = "https://docs.google.com/spreadsheets/d/1aB_c-9/edit?usp=sharing#gid=0"
EXPORT = "/spreadsheets/d/1aB_c-9/export?format=xlsx"


class Site(LocalServer):
    def __init__(self):
        super().__init__()
        self.asked, self.pages = [], {}

    def respond(self, path, _):
        self.asked.append(path)
        return self.pages.get(path, (404, {}, b""))


@pytest.fixture
def google(monkeypatch):
    with Site() as server:
        monkeypatch.setattr(google_sheets, "ORIGIN", server.url)
        monkeypatch.setenv("no_proxy", "*")
        yield server


def extract(link):
    return Client().audit({"kind": "extract", "model": link})


@pytest.mark.parametrize(
    ("link", "path"),
    [
        (LINK, EXPORT),
        ("https://docs.google.com/spreadsheets/u/1/d/1aB_c-9", EXPORT),
        ("https://docs.google.com/spreadsheets/d/e/2PACX-1v/pubhtml", "/spreadsheets/d/e/2PACX-1v/pub?output=xlsx"),
    ],
)
def test_a_shared_sheet_is_read_as_a_workbook(google, link, path):
    google.pages = {path: (307, {"Location": "/file"}, b""), "/file": (200, {}, xlsx(PLAN))}

    assert extract(link).result["series"]["revenue"]["points"][0]["cell"] == "Plan!B2"


def test_the_upload_takes_the_name_of_the_sheet(google):
    disposition = "attachment; filename=\"Plan.xlsx\"; filename*=UTF-8''Caf%C3%A9%2027%2F28.xlsx"
    google.pages[EXPORT] = (200, {"Content-Disposition": disposition}, b"content")

    assert sources.fetch(LINK) == sources.Upload("Café 27 28.xlsx", b"content")


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ((401, {}, b""), "not open to anyone"),
        ((200, {"Content-Type": "text/html"}, b"<html>Sign in"), "not open to anyone"),
        ((404, {}, b""), "no Google Sheet"),
        ((503, {}, b""), "status 503"),
        ((200, {}, bytes(2000)), "larger than the limit"),
    ],
)
def test_a_failed_download_is_refused_with_the_cause(google, monkeypatch, page, cause):
    monkeypatch.setattr(sources, "MAX_FILE_BYTES", 1000)
    google.pages[EXPORT] = page

    reply = extract(LINK)

    assert reply.outcome == "refused"
    assert cause in reply.error


def test_no_other_host_is_asked(google):
    with Site() as other:
        google.pages[EXPORT] = (302, {"Location": f"{other.url}/sign-in"}, b"")

        assert "not open to anyone" in extract(LINK).error
        assert "Only Google Sheets links" in extract(f"{other.url}/spreadsheets/d/1aB_c-9/edit").error
        assert other.asked == []
