"""All of Tattr's HTML: Jinja macros, a file for each view, with their style sheets beside them.

Every value is escaped unless it is `Markup`, which only macros make.
"""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

from tattr.views.wording import counted

if TYPE_CHECKING:
    from jinja2 import Environment

FOLDER = Path(__file__).parent


class Macros:
    """The macros of one file, as functions.

    >>> Macros("page").lead("Garnett & <Maude>")
    Markup('<p class="tattr-lead">Garnett &amp; &lt;Maude&gt;</p>')
    """

    def __init__(self, name: str) -> None:
        self._file = f"{name}.html"

    def __getattr__(self, name: str) -> Callable[..., Markup]:
        macro: Callable[..., Markup] = getattr(_environment().get_template(self._file).module, name)
        return macro


@cache
def _environment() -> "Environment":
    import jinja2  # only once there is HTML to write

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(formatted=format, counted=counted, json=json.dumps)
    return environment
