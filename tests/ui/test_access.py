import asyncio
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest
from starlette.requests import Request

from tattr.ui.hosting.access import is_local

LOCAL = {"Host": "localhost:8501", "Origin": "http://localhost:8501"}


@pytest.mark.parametrize("address", ["127.0.0.1", "localhost", "::1"])
def test_the_owner(address):
    assert is_local(address, None, LOCAL)
    assert is_local(address, None, {"Host": "[::1]:8501"})


@pytest.mark.parametrize("address", [None, "", "0.0.0.0", "::", "192.0.2.7", "example.org", "unix:///tmp/s"])
def test_everyone_is_a_visitor_when_the_server_listens_beyond_loopback(address):
    assert not is_local(address, None, LOCAL)


@pytest.mark.parametrize(
    "headers",
    [
        {"X-Forwarded-For": "192.0.2.7"},
        {"x-forwarded-proto": "https"},
        {"Forwarded": "for=192.0.2.7"},
        {"Via": "1.1 proxy"},
        {"Host": "tattr.example.org"},
        {"Host": "localhost.example.org"},
        {"Host": "[broken"},
        {"Origin": "https://tattr.example.org"},
        {"Origin": "http://localhost:9000"},
    ],
)
def test_a_request_through_a_proxy_is_a_visitors(headers):
    assert not is_local("127.0.0.1", None, LOCAL | headers)


def test_a_distant_client_is_a_visitor():
    assert not is_local("127.0.0.1", "192.0.2.7", LOCAL)


def test_a_large_upload_is_never_passed_through_a_file():
    async def receive():
        part = b'--b\r\nContent-Disposition: form-data; name="f"; filename="a.txt"\r\n\r\n'
        return {"type": "http.request", "body": part + b"x" * 3_000_000 + b"\r\n--b--\r\n"}

    async def is_in_memory():
        scope = {"type": "http", "headers": [(b"content-type", b"multipart/form-data; boundary=b")]}
        async with Request(scope, receive).form() as form:
            return form["f"].file.name is None

    import_module("tattr.ui.hosting.server")
    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread
        assert pool.submit(asyncio.run, is_in_memory()).result()
