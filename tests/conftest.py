import os
from pathlib import Path

import pytest
from hypothesis import settings

CORPORA = Path(__file__).resolve().parents[2] / "shared" / "corpora"

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def own_home(tmp_path_factory):
    """Tests never touch the user's saved corpora, and fetch catalog files from the mirror."""
    os.environ["TATTR_HOME"] = str(tmp_path_factory.mktemp("home"))
    os.environ["TATTR_MIRROR"] = str(CORPORA)


@pytest.fixture(scope="session")
def corpora():
    if not CORPORA.is_dir():
        pytest.skip("needs the real texts in ../shared/corpora")
    return CORPORA
