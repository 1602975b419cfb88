"""Downloads, against a local HTTPS server that fails as real ones do."""

import hashlib
import io
import json
import signal
import socket
import ssl
import subprocess
import sys
import tarfile
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme

from tattr.annotation import model
from tattr.corpus import downloads
from tattr.errors import InputError
from tattr.languages import ENGLISH
from tattr.runtime import network, progress

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the system must trust a test certificate")

VOLUME = b"Preface\r\nThe first line\r\nThe second line\r\nIndex\r\n"
PLAY = b"The first line\r\nThe second line\r\n"
CHAPTERS = {f"a/{number}.txt": f"Chapter {number}".encode() for number in range(60)}
FILES = {"a/whole.txt": VOLUME, "a/play.txt": PLAY, **CHAPTERS}


class Handler(BaseHTTPRequestHandler):
    """Plays the server's `faults` in turn, and then serves its files."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.requests.append(self.path)
        fault = self.server.faults.pop(0) if self.server.faults else ""
        if self.path in self.server.busy_once:
            self.server.busy_once.remove(self.path)
            fault = "503"
        if fault == "stall":
            self.server.stalled.set()
            self.server.finished.wait()
        if fault in ("stall", "hang up"):
            self.close_connection = True
            return
        body = b"Please sign in" if fault == "sign-in page" else self.server.files.get(self.path)
        status, _, wait = fault.partition(" after ")
        self.send_response(int(status) if status.isdigit() else 200 if body else 404)
        if wait:
            self.send_header("Retry-After", wait)
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        self.close_connection = fault == "cut short"
        self.wfile.write(body[:5] if fault == "cut short" else body or b"")

    def do_HEAD(self):
        self.send_response(200 if self.path in self.server.files else 404)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def certificate():
    return trustme.CA()


@pytest.fixture
def server(tmp_path, monkeypatch, certificate):
    """In GitHub's place. The system trusts its certificate, by OpenSSL's variable."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate.issue_cert("127.0.0.1").configure_cert(context)
    server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    server.socket.listen(4 * network.CONNECTIONS)
    server.requests, server.faults, server.busy_once = [], [], set()
    server.stalled, server.finished = threading.Event(), threading.Event()
    server.files = {
        f"/owner/books/c0/{path}": data for path, data in (FILES | {"a/play.txt": VOLUME}).items()
    }
    server.address = f"https://127.0.0.1:{server.server_port}/"
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    certificate.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setenv("TATTR_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("TATTR_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(network, "RETRY", network.RETRY.new(backoff_factor=0.001))
    monkeypatch.setattr(downloads, "HOST", server.address)
    monkeypatch.setattr(downloads, "ARCHIVE_HOST", server.address)
    sums = {path: hashlib.sha256(data).hexdigest() for path, data in FILES.items()}
    monkeypatch.setattr(downloads, "checksums", lambda: sums)
    monkeypatch.setattr(
        downloads,
        "source_of",
        lambda path: {"address": "owner/books/c0/a/", "lines": "2-3" if "play" in path else ""},
    )
    yield server
    server.finished.set()
    server.shutdown()
    server.server_close()


def fetch_volume():
    return downloads.fetch(["a/whole.txt"], "Plays")


def test_files_download_once_with_progress(server):
    reports = []
    with progress.listening(lambda *report: reports.append(report)):
        assert downloads.fetch(["a/whole.txt", "a/play.txt"], "Plays") == [VOLUME, PLAY]
    assert reports[-1] == ("Downloading Plays", 1.0)
    assert downloads.fetch(["a/play.txt"], "Plays") == [PLAY]
    assert len(server.requests) == 2


def test_passing_faults_are_ridden_out(server):
    server.faults += ["429", "503", "cut short", "502", "hang up"]
    assert fetch_volume() == [VOLUME]
    assert len(server.requests) == 6


def test_waits_grow_unless_the_server_names_its_own(server, monkeypatch):
    waits = []
    monkeypatch.setattr(network, "RETRY", network.RETRY.new(backoff_factor=0.5))
    monkeypatch.setattr(time, "sleep", waits.append)
    server.faults += ["503", "503", "503", "429 after 7"]
    assert fetch_volume() == [VOLUME]
    assert [wait for wait in waits if wait] == [1, 2, 7]


@pytest.mark.parametrize(
    ("fault", "cause", "requests"),
    [
        ("429", "too many requests", 6),
        ("429 after 3600", "too many requests.*in 60 minutes", 1),
        ("503", r"failing \(503\)", 6),
        ("403", r"refused the request \(403\)", 1),
        ("404", "no longer has", 1),
        ("cut short", "breaking off", 3),
        ("sign-in page", "checksum", 1),
    ],
)
def test_a_lasting_fault_is_named(server, fault, cause, requests):
    server.faults += [fault] * 9
    with pytest.raises(InputError, match=f"Plays could not be downloaded.*{cause}"):
        fetch_volume()
    assert len(server.requests) == requests
    server.faults.clear()
    assert fetch_volume() == [VOLUME]


def test_a_stall_is_named(server, monkeypatch):
    monkeypatch.setattr(network, "TIMEOUT_SECONDS", 0.3)
    server.faults += ["stall"] * 9
    with pytest.raises(InputError, match="sent nothing"):
        fetch_volume()


def test_an_unknown_certificate_is_named(server, monkeypatch):
    for variable in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"):
        monkeypatch.delenv(variable, raising=False)
    with pytest.raises(InputError, match="doesn't trust the server's certificate"):
        fetch_volume()
    assert not server.requests


@pytest.mark.parametrize("cause", ["offline", "proxy"])
def test_no_connection(server, monkeypatch, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        if cause == "proxy":
            monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{deaf.getsockname()[1]}")
            monkeypatch.setenv("no_proxy", "")
        else:
            monkeypatch.setattr(downloads, "HOST", f"https://127.0.0.1:{deaf.getsockname()[1]}/")
        with pytest.raises(InputError, match=cause):
            fetch_volume()


def test_a_folder_that_takes_no_files_is_named(server, tmp_path):
    (tmp_path / "home").mkdir(exist_ok=True)
    (tmp_path / "home" / "downloads").touch()
    with pytest.raises(InputError, match="could not be saved in"):
        fetch_volume()


@pytest.mark.parametrize(
    ("archive", "requests"), [("sound", 1), ("altered", 2), ("missing", 61), ("no zip", 61)]
)
def test_many_files_come_in_one_zip_or_else_one_by_one(server, archive, requests):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as packed:
        for path, data in CHAPTERS.items():
            packed.writestr(f"books-c0/{path}", b"?" if archive == "altered" and path == "a/7.txt" else data)
    if archive != "missing":
        server.files["/owner/books/zip/c0"] = b"Sign in" if archive == "no zip" else stream.getvalue()
    assert downloads.fetch(list(CHAPTERS), "Chapters") == list(CHAPTERS.values())
    assert len(server.requests) == requests


def test_a_model_is_asked_for_again(server, tmp_path, monkeypatch):
    english = model.package_of(ENGLISH)
    name, stream = f"spacy-model-{english.name}", io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:bz2") as archive:
        archive.addfile(
            tarfile.TarInfo(f"site-packages/{english.name}/{english.name}-{english.version}/meta.json")
        )
    checksum, file = hashlib.sha256(stream.getvalue()).hexdigest(), f"{name}-{english.version}-0.tar.bz2"
    record = {"name": name, "version": english.version, "build": "0", "build_number": 0, "sha256": checksum}
    server.files["/models/noarch/repodata.json"] = json.dumps({"packages": {file: record}}).encode()
    server.files[f"/models/noarch/{file}"] = stream.getvalue()
    server.busy_once.add(f"/models/noarch/{file}")
    monkeypatch.setattr(model, "CHANNEL", f"{server.address}models")
    monkeypatch.setattr(model.Package, "folder", tmp_path / "model")
    model.fetch(english._replace(sha256=checksum))
    assert (tmp_path / "model" / "meta.json").exists()
    assert not server.busy_once


STALLED = {
    "model": "from tattr.annotation import model\nfrom tattr.languages import ENGLISH\nmodel.CHANNEL = sys.argv[1]\n"
    "model.Package.folder = model.places.home() / 'model'\nmodel.fetch(model.package_of(ENGLISH))",
    "texts": "from tattr.corpus import downloads\ndownloads.HOST = downloads.ARCHIVE_HOST = sys.argv[1]\n"
    "downloads.fetch(downloads.matching(['ibsen/*']), 'Plays')",
}


@pytest.mark.parametrize("download", STALLED)
def test_ctrl_c_ends_a_stalled_download(server, download):
    server.faults += ["stall"] * 99
    start = "import signal, sys\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
    command = [sys.executable, "-c", start + STALLED[download], server.address]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            assert server.stalled.wait(60)
            process.send_signal(signal.SIGINT)
            assert process.wait(10) == -signal.SIGINT
        finally:
            process.kill()
