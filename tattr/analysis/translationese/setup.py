"""What a translationese result is made from, on the page, at the command line and in a notebook."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tattr.analysis.settings import OWN_MARKERS, Settings, command_line, join_list, read_settings
from tattr.analysis.study import markers_in, own_markers
from tattr.corpus.loading import open_snapshot
from tattr.datasets.material import Material, is_layout
from tattr.datasets.protocol import Protocol
from tattr.languages import ENGLISH


@dataclass(frozen=True)
class Setup:
    """Stands in for a `Study`, since a three-file layout is too large to be opened as a corpus."""

    material: Material
    address: str
    """What the command line calls it."""
    sources: tuple[str, ...]
    settings: Settings

    @property
    def model(self) -> tuple[Protocol, str, str]:
        return self.settings.protocol, self.settings.features, self.settings.classifier

    def command(self, *more: str, features: str = "") -> str:
        settings = replace(self.settings, features=features or self.settings.features)
        sources = ["--source", join_list(self.sources)] if self.sources else []
        return command_line("translationese", self.address, settings, *sources, *more)


def protocol_at(address: str, given: Mapping[str, str]) -> Protocol:
    """A study's saved settings are for its translators, so only its marker list can be asked for."""
    name = given.get("markers", "")
    is_own = name == OWN_MARKERS and not is_layout(address)
    markers = own_markers(open_snapshot(address)) if is_own else markers_in(name, ENGLISH)
    return read_settings(given, markers).protocol
