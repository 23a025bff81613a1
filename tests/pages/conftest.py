import tomllib

import pytest

from support.files import EXAMPLE
from support.pages import chromium, review, saved, watched_page


# Not for the session: while Playwright runs, its event loop keeps other tests from starting theirs.
@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    with watched_page(browser) as opened:
        yield opened


@pytest.fixture(scope="session")
def example_reply():
    company = tomllib.loads(EXAMPLE.with_name("profile.toml").read_text())
    return review(EXAMPLE, company=company, review_page=True)


@pytest.fixture(scope="session")
def example(example_reply, tmp_path_factory):
    return saved(example_reply, tmp_path_factory.mktemp("example"))
