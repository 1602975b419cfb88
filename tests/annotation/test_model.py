import hashlib
import io
import json
import tarfile
from importlib.machinery import ModuleSpec

import pytest

from tattr.annotation import model
from tattr.errors import InputError
from tattr.languages import ENGLISH
from tattr.runtime import progress

MODEL = model.package_of(ENGLISH)
PACKAGE = f"spacy-model-{MODEL.name}"
INSIDE = f"site-packages/{MODEL.name}/{MODEL.name}-{MODEL.version}"


@pytest.fixture
def offered(tmp_path, monkeypatch):
    """A channel in a folder, whose one package stands in for the model."""
    package = tmp_path / "channel" / "noarch" / f"{PACKAGE}-{MODEL.version}-0.tar.bz2"
    package.parent.mkdir(parents=True)
    with tarfile.open(package, "w:bz2") as archive:
        member = tarfile.TarInfo(f"{INSIDE}/meta.json")
        member.size = 2
        archive.addfile(member, io.BytesIO(b"{}"))
    checksum = hashlib.sha256(package.read_bytes()).hexdigest()
    record = {"name": PACKAGE, "version": MODEL.version, "build": "0", "build_number": 0, "sha256": checksum}
    package.with_name("repodata.json").write_text(json.dumps({"packages": {package.name: record}}))
    monkeypatch.setattr(model, "CHANNEL", package.parent.parent.as_uri())
    monkeypatch.setattr(model, "package_of", lambda language: MODEL._replace(sha256=checksum))
    monkeypatch.setattr(model.Package, "folder", tmp_path / "cache" / "model")
    monkeypatch.setattr(model, "find_spec", lambda name: None)
    monkeypatch.delenv("TATTR_MODEL", raising=False)
    return package


def test_the_model_is_fetched_once_with_progress(offered, tmp_path):
    labels = []
    with progress.listening(lambda label, share: labels.append(label)):
        folder = model.locate(ENGLISH)
    offered.unlink()
    assert model.locate(ENGLISH) == folder
    assert (folder / "meta.json").read_text() == "{}"
    assert list((tmp_path / "cache").iterdir()) == [folder]
    assert "Downloading" in labels[0]


def test_a_download_goes_on_when_the_user_leaves(offered):
    def leave(label, share):
        raise KeyboardInterrupt

    with progress.listening(leave), pytest.raises(KeyboardInterrupt):
        model.locate(ENGLISH)
    model._downloads[MODEL.folder].result(timeout=30)
    assert (MODEL.folder / "meta.json").exists()


@pytest.mark.parametrize("fault", ["missing", "altered", "unknown"])
def test_a_failed_download_says_what_to_do_and_leaves_nothing(offered, fault, tmp_path, monkeypatch):
    if fault == "missing":
        offered.unlink()
    elif fault == "altered":
        offered.write_bytes(offered.read_bytes() + b"\0")
    else:
        monkeypatch.setattr(model, "package_of", lambda language: MODEL)
    with pytest.raises(InputError, match=r"could not be downloaded.*try again.*TATTR_MODEL"):
        model.locate(ENGLISH)
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_chosen_model_comes_before_an_installed_one(offered, monkeypatch):
    monkeypatch.setattr(model, "find_spec", lambda name: ModuleSpec(name, None))
    assert model.locate(ENGLISH) == MODEL.name
    monkeypatch.setenv("TATTR_MODEL", "no_such_model")
    with (
        pytest.raises(InputError, match=r"no_such_model could not be loaded.*TATTR_MODEL"),
        model.pipeline(ENGLISH),
    ):
        pass
