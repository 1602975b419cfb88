"""Fetch an address with retries, through the system's proxy and by its certificates, and explain a failure."""

import math
import os
import ssl
from http import HTTPStatus
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import truststore
import urllib3
from urllib3 import exceptions

CONNECTIONS = 8
TIMEOUT_SECONDS = 15
LONGEST_WAIT_SECONDS = 60


class DownloadError(Exception):
    """Its message is the cause and then the remedy, to follow a colon."""


class _Retry(urllib3.Retry):
    def sleep_for_retry(self, response: urllib3.BaseHTTPResponse) -> bool:
        """Nobody wants to watch a progress bar for an hour."""
        if (seconds := self.get_retry_after(response) or 0) > LONGEST_WAIT_SECONDS:
            raise DownloadError(
                f"{_refusal(response.status)}. Try again in {math.ceil(seconds / 60)} minutes."
            )
        return super().sleep_for_retry(response)


# Waits of 0, 1, 2, 4 and 8 seconds, unless the server names its own. A bad certificate is final.
RETRY = _Retry(
    total=5,
    connect=2,
    read=2,
    other=0,
    status_forcelist=(408, 429, 500, 502, 503, 504),
    backoff_factor=0.5,
    raise_on_status=False,
)


def connect(host: str) -> urllib3.PoolManager:
    """Connections to the host in this address, which threads may share."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if bundle := os.environ.get("REQUESTS_CA_BUNDLE"):
        context.load_verify_locations(bundle)
    address, proxies = urllib3.util.parse_url(host), getproxies()
    proxy = proxies.get(address.scheme or "") or proxies.get("all")
    if not proxy or proxy_bypass(address.netloc or ""):
        return urllib3.PoolManager(ssl_context=context, maxsize=CONNECTIONS)
    try:
        through = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
        headers = urllib3.make_headers(proxy_basic_auth=through.auth and unquote(through.auth))
        return urllib3.ProxyManager(
            through.url, proxy_headers=headers, ssl_context=context, maxsize=CONNECTIONS
        )
    except exceptions.HTTPError as error:
        raise DownloadError(
            "this computer's proxy is not one for HTTP or HTTPS. Check its settings."
        ) from error


def get(connections: urllib3.PoolManager, address: str, *, retry: bool = True) -> bytes:
    retries = RETRY if retry else RETRY.new(status=0, read=0, connect=0)
    try:
        response = connections.request("GET", address, retries=retries, timeout=TIMEOUT_SECONDS)
    except exceptions.HTTPError as error:
        raise DownloadError(_explained(getattr(error, "reason", error))) from error
    if response.status == HTTPStatus.NOT_FOUND:
        raise DownloadError(
            "the server no longer has one of the files (404). A newer Tattr may know its address."
        )
    if response.status != HTTPStatus.OK:
        is_passing = response.status in RETRY.status_forcelist
        remedy = "Try again in a few minutes." if is_passing else "Try again on another network."
        raise DownloadError(f"{_refusal(response.status)}. {remedy}")
    return response.data


def _refusal(status: int) -> str:
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return "the server has had too many requests from this network (429)"
    return f"the server {'is failing' if status >= 500 else 'or a proxy refused the request'} ({status})"


def _explained(error: BaseException) -> str:
    match error:
        case exceptions.ProxyError():
            return "the proxy can't be reached, or refuses. Check this computer's proxy settings."
        case exceptions.SSLError(args=[ssl.SSLCertVerificationError(), *_]):
            return (
                "this computer doesn't trust the server's certificate. Check the date and time. If your "
                "network inspects traffic, ask for its certificate to be added to the system's."
            )
        case exceptions.SSLError():
            return "a secure connection could not be made. Sign in to the network, or try another."
        case exceptions.ConnectTimeoutError():  # which includes an unknown name and a refused connection
            return "this computer seems to be offline, or the server is out of reach. Connect and try again."
        case exceptions.ReadTimeoutError():
            return f"the server sent nothing for {TIMEOUT_SECONDS:g} seconds. Try again later."
    return "the connection kept breaking off. Try again, or use another network."
