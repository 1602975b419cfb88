import shutil

import pytest

from tests.browser import driver


@pytest.fixture(scope="session")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on PATH")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def app(own_home, browser):
    """The address of one server that the tests share."""
    with driver.running_app() as address:
        yield address


@pytest.fixture
def page(browser):
    page = driver.new_page(browser)
    yield page
    page.context.close()
