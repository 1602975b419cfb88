"""Running a page without a browser."""

import html
import re
from pathlib import Path
from unittest.mock import patch

from streamlit.testing.v1 import AppTest

APP = str(Path(__file__).parents[2] / "app.py")


def screen(page, **parameters):
    """The page as the owner sees it at a link with these parameters."""
    app = AppTest.from_file(APP, default_timeout=120).switch_page(f"pages/{page}.py")
    app.query_params.update(parameters)
    return run(app)


def run(app):
    with patch("tattr.ui.library.is_visitor", bool):
        app.run()
    assert not app.exception
    return app


def leads(app):
    found = (re.fullmatch(r'<p class="tattr-lead">(.*)</p>', each.proto.body) for each in app.get("html"))
    return [html.unescape(each[1]) for each in found if each]
