"""Whether the person at the browser is this machine's owner, or could be anyone."""

import ipaddress
from collections.abc import Mapping
from urllib.parse import urlsplit

import streamlit as st
from starlette.formparsers import MultiPartParser

# The web server would otherwise pass each upload of over a megabyte through a temporary file.
MultiPartParser.spool_max_size = 0

_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "x-original-", "via", "cf-", "true-client-ip")


def is_visitor() -> bool:
    return not is_local(st.get_option("server.address"), st.context.ip_address, st.context.headers.to_dict())


def is_local(listening_on: str | None, client: str | None, headers: Mapping[str, str]) -> bool:
    """Whether only this machine can reach the server, and the request came straight from it."""
    headers = {name.lower(): value for name, value in headers.items()}
    if not _is_loopback(listening_on) or any(name.startswith(_PROXY_HEADERS) for name in headers):
        return False
    try:
        hosts = [
            urlsplit(f"//{headers.get('host', 'localhost')}"),
            urlsplit(headers.get("origin", "//localhost")),
        ]
    except ValueError:
        return False
    return all(map(_is_loopback, [client or "localhost", *(host.hostname for host in hosts)]))


def _is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False
