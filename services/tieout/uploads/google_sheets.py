"""Downloads a Google Sheet as .xlsx, with its formulas. It sends no credentials, so the link must be shared."""

import re
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import unquote
from urllib.request import HTTPRedirectHandler, Request, build_opener

from tieout_contracts.base import Refusal

ORIGIN = "https://docs.google.com"
LINK = re.compile(r"https?://docs\.google\.com/(?:a/[\w.-]+/)?spreadsheets/(?:u/\d+/)?d/(e/)?([\w-]+)", re.ASCII)
FILE_HOST = re.compile(r"https://[\w.-]+\.googleusercontent\.com/", re.ASCII)
FILE_NAME = re.compile(r"filename\*=UTF-8''([^;]{1,900})", re.IGNORECASE)
TIMEOUT_SECONDS = 60
NOT_SHARED = "The Google Sheet is not open to anyone with the link. Share it, or download it as .xlsx."


class WithinGoogle(HTTPRedirectHandler):
    """A sheet that is not shared redirects to a sign-in page."""

    def redirect_request(self, req: Request, fp: Any, code: int, msg: str, headers: Any, newurl: str) -> Request | None:
        if newurl.startswith(f"{ORIGIN}/") or FILE_HOST.match(newurl):
            return super().redirect_request(req, fp, code, msg, headers, newurl)
        return None


def download(link: str, at_most: int) -> tuple[str, bytes]:
    """The sheet's name and bytes. Only its id is taken from the link, and no message repeats it: it grants access."""
    if not (found := LINK.match(link)):
        raise Refusal("Only Google Sheets links are downloaded. Download the file, and give its path.")
    published, key = found.groups()
    path = f"e/{key}/pub?output=xlsx" if published else f"{key}/export?format=xlsx"
    try:
        with build_opener(WithinGoogle).open(f"{ORIGIN}/spreadsheets/d/{path}", timeout=TIMEOUT_SECONDS) as response:
            if response.headers.get_content_type() == "text/html":
                raise Refusal(NOT_SHARED)
            named = FILE_NAME.search(response.headers.get("Content-Disposition", ""))
            return re.sub(r"[/\\]", " ", unquote(named[1])) if named else "Google Sheet.xlsx", response.read(at_most)
    except HTTPError as error:
        error.close()
        if error.code in (404, 410):
            raise Refusal("There is no Google Sheet at that link.") from error
        if error.code <= 403:
            raise Refusal(NOT_SHARED) from error
        raise Refusal(f"Google Sheets answered with status {error.code}. Try again later.") from error
    except (OSError, HTTPException) as error:
        raise Refusal(f"The Google Sheet cannot be downloaded: {getattr(error, 'reason', error)}.") from error
