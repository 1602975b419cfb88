"""Starting the app, and waiting for it, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tattr.ui.hosting import access

PATIENCE_MS = 120_000
TATTR = (sys.executable, "-m", "tattr", "--no-browser", "--port")
TATTR_ON_A_DESKTOP = (sys.executable, "-m", "tattr", "--port")
STREAMLIT = (sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true", "--server.port")
# Watched from inside the page: a poll from outside misses a short run, and its clock runs while the page stalls.
_IS_CALM = """call => {
  const app = document.querySelector('[data-testid="stApp"]');
  if (!app) return false;
  if (app.watch?.call !== call) {
    app.watch?.observer.disconnect();
    const observer = new MutationObserver(() => (app.watch.calmPolls = 0));
    observer.observe(app, { attributeFilter: ["data-test-script-state"] });
    app.watch = { call, observer, calmPolls: 0 };
  }
  if (app.querySelector('[data-testid="stSkeleton"]')) app.watch.calmPolls = 0; // a widget's code is on its way
  return app.dataset.testScriptState === "notRunning" && ++app.watch.calmPolls > 6;
}"""
expect.set_options(timeout=PATIENCE_MS / 2)


@contextmanager
def running_app(*arguments, command=TATTR, cwd=None, **environment):
    """A fresh server; yields its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    line = [*command, str(port), *arguments]
    environment = os.environ | {"TATTR_TOKEN": access.secret()} | environment
    server = subprocess.Popen(line, env=environment, cwd=cwd, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 60
        while not _answers(port):
            assert server.poll() is None and time.monotonic() < deadline, "the app did not start"
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        try:
            server.wait(2)
        except subprocess.TimeoutExpired:
            server.kill()


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


def new_page(browser, width=1280, height=800, theme="light", owner=True):
    """A browser with cookies of its own. The owner's has the secret, as if it had once opened the link."""
    page = browser.new_context(viewport={"width": width, "height": height}, color_scheme=theme).new_page()
    page.set_default_timeout(PATIENCE_MS)
    if owner:
        cookie = {"name": access.owner_cookie(), "value": access.secret(), "url": "http://127.0.0.1"}
        page.context.add_cookies([cookie])
    return page


def settle(page):
    """Wait until the script has finished and stays so, and require that it didn't crash."""
    page.locator("h1").first.wait_for()
    page.wait_for_function(_IS_CALM, arg=str(uuid.uuid4()), polling=50)
    assert page.get_by_test_id("stException").count() == 0


def visit(page, address):
    page.goto(address)
    settle(page)
