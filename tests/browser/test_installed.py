"""The built wheel, run from a folder of its own."""

import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driver import running_app, visit

TOP = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=TOP, check=True
    )
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
    return folder / "site"


def test_the_wheel_has_every_file_of_the_package(unpacked):
    def listing(top):
        return {path.relative_to(top) for path in (top / "tattr").rglob("*.*") if path.suffix != ".pyc"}

    assert listing(unpacked) == listing(TOP)


def test_a_direct_link_opens_the_themed_app_on_loopback_alone(unpacked, tmp_path, page):
    with running_app(cwd=tmp_path, PYTHONPATH=str(unpacked)) as address:
        hosts = set()
        page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        visit(page, f"{address}/fingerprints")
        expect(page.locator(".tattr-lead").first).to_contain_text("Darby")
        expect(page.get_by_role("link", name="Translationese")).to_be_visible()
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(255, 254, 251)")
        (server,) = [
            child for child in psutil.Process().children() if str(urlsplit(address).port) in child.cmdline()
        ]
        assert {each.laddr.ip for each in server.net_connections() if each.status == "LISTEN"} == {
            "127.0.0.1"
        }
        assert hosts - {None} == {"127.0.0.1"}
