"""Tattr from a notebook: data frames and Altair charts. docs/api.md is the guide."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import altair as alt
import pandas as pd

from tattr.analysis import accuracy, confounds, fingerprints, passages
from tattr.analysis.attribution.answer import attribute
from tattr.analysis.concordance import in_context
from tattr.analysis.passages import search
from tattr.analysis.passages.renderings import renderings
from tattr.analysis.profiles import profile
from tattr.analysis.profiles.clusters import Grouping, clusters
from tattr.analysis.profiles.distinctive import distinctive_words
from tattr.analysis.profiles.frequencies import frequency_table
from tattr.analysis.settings import NAMES, join_list
from tattr.analysis.study import open_study, with_names_of
from tattr.analysis.translationese import accuracy as translated
from tattr.analysis.translationese.setup import protocol_at
from tattr.corpus.loading import open_text
from tattr.corpus.text import Text
from tattr.datasets.material import open_material
from tattr.errors import InputError
from tattr.models.evaluation import Evaluation
from tattr.views import images, tables
from tattr.views.accuracy import confusion_chart
from tattr.views.attribution import summary
from tattr.views.confounds.diagram import diagram_chart
from tattr.views.fingerprints import weights_chart
from tattr.views.palette import Palette
from tattr.views.profiles import measures_chart, words_chart
from tattr.views.profiles.clusters import clusters_chart
from tattr.views.report import report

__all__ = ["InputError", "Study", "save", "translationese"]

Setting = str | Path | int | Sequence[str]
_WRITERS: dict[str, Any] = {
    ".csv": tables.to_csv,
    ".xlsx": tables.to_xlsx,
    ".tex": tables.to_latex,
    ".tmx": tables.to_tmx,
    ".svg": images.to_svg,
    ".png": images.to_png,
}


class Study:
    """A corpus and its settings, which are named as on the command line. Every frame is the caller's own."""

    def __init__(self, corpus: str | Path, *, markers: str | Path | None = None, **settings: Setting) -> None:
        given = _as_strings(settings) | ({"markers": str(markers)} if markers else {})
        self._study = open_study(str(corpus.absolute()) if isinstance(corpus, Path) else corpus, given)
        self.corpus, self.settings = self._study.corpus, self._study.settings
        for refusal in self.corpus.refused:
            warnings.warn(f"Left out {refusal}", stacklevel=2)
        if self._study.language_note and "language" not in given:
            warnings.warn(f"{self._study.language_note} Choose with language=.", stacklevel=2)
        self._protocol, self._palette = self.settings.protocol, Palette(self._study.whole_corpus.translators)

    def __repr__(self) -> str:
        return f"<Study of {self.corpus!r}, {self._protocol.name}>"

    @property
    def _texts(self) -> tuple[Text, ...]:
        """The corpus's, then those of another that it is tested on."""
        test = self._study.split.test
        return self.corpus.texts + (test.texts if test and self._study.other else ())

    def texts(self) -> pd.DataFrame:
        """Each text's metadata, your own columns last. Other frames' `text` columns point into its index."""
        columns = ("name", "translator", "work", "part", "author", "year", "checksum", "language")
        frame = pd.DataFrame([{key: getattr(text, key) for key in columns} for text in self._texts])
        frame["language"] = [text.language.code for text in self._texts]
        for heading in self._study.whole_corpus.own_columns:
            name = f"{heading} (own)" if heading in columns else heading
            frame[name] = [text.own_columns.get(heading, "") for text in self._texts]
        return frame

    def accuracy(
        self, features: Sequence[str] = (), classifiers: Sequence[str] = (), *, test: "Study | None" = None
    ) -> pd.DataFrame:
        """Each feature set with each classifier, tested as the settings say or on the `test` study's texts."""
        train, tested = (self.corpus, with_names_of(self.corpus, test.corpus)) if test else self._study.split
        models = (
            _listed(features or self.settings.features),
            _listed(classifiers or self.settings.classifier),
        )
        return _figures(list(accuracy.evaluate_all(train, self._protocol, *models, tested)))

    def verdicts(self) -> pd.DataFrame:
        """Every sample, with the verdict that it got when it was held out."""
        found, judged = self._study.evaluation().verdicts, accuracy.joined(*self._study.split).texts
        places = {text.cache_key: place for place, text in enumerate(self._texts)}
        texts = [places[judged[place].cache_key] for place in found["text"]]
        return found.drop(columns="label").assign(text=texts)

    def confusion_chart(self) -> alt.LayerChart:
        return confusion_chart(self._study.evaluation(), self._palette)

    def fingerprints(self) -> pd.DataFrame:
        """Each translator's ten weightiest features, with their rates, steadiness and flags."""
        table = fingerprints.evidence(self.corpus, *self._study.model).table
        return table.drop(columns="column").rename(columns={"label": "translator"})

    def fingerprint_chart(self, translator: str) -> alt.LayerChart:
        if translator not in self.corpus.translators:
            raise InputError(f"“{translator}” is not among {', '.join(self.corpus.translators)}.")
        return weights_chart(
            fingerprints.evidence(self.corpus, *self._study.model), translator, self._palette
        )

    def attribute(self, *files: str | Path) -> pd.DataFrame:
        """For each file a verdict and its sentence, then each translator's probability."""
        texts = [open_text(str(file), private=True) for file in files]
        return summary([attribute(self.corpus, text, *self._study.model) for text in texts])

    def concordance(self, query: str, features: str | None = None) -> pd.DataFrame:
        """Every use of a word or phrase in its context; or, given a feature set, of one of its features."""
        found = (
            search.find_feature(self.corpus, self._protocol, features, query)
            if features
            else search.find_words(self.corpus, self._protocol, query)
        )
        hits = found.hits[["translator", "text", "start", "end", "row"]].reset_index(drop=True)
        return in_context(self.corpus.texts, hits).drop(columns="language")

    def renderings(self, word: str, by: str | None = None) -> pd.DataFrame:
        """How each translator renders a word or phrase of the source, or one that is used `by` a translator."""
        return renderings(self.corpus, self._protocol, word, by)

    def passages(self, rows: Sequence[int] | None = None) -> pd.DataFrame:
        """Aligned rows, the source and each translator a column: all of them, or those of a concordance's `row`."""
        if rows is None:
            rows = [row for work in passages.parallel_corpus(self.corpus).works for row in work.rows]
        return passages.quotations(self.corpus, rows)

    def measures(self, topic: str = "wording") -> pd.DataFrame:
        """The measures of "wording", "speech", "linking" or "source" by translator and work, with intervals."""
        found = profile(self.corpus, self._protocol, topic)
        return found.estimates.merge(found.measures[["measure", "unit"]])

    def gaps(self, topic: str = "wording") -> pd.DataFrame:
        """The differences in those measures between each two translators."""
        return profile(self.corpus, self._protocol, topic).differences.copy()

    def measures_chart(self, topic: str = "wording", *, by_work: bool = False) -> alt.FacetChart:
        return measures_chart(profile(self.corpus, self._protocol, topic), self._palette, by_work=by_work)

    def distinctive_words(self, method: str = "zeta") -> pd.DataFrame:
        """The words that each translator favours and avoids, by "zeta" or "log-odds"."""
        return distinctive_words(self.corpus, self._protocol, method).copy()

    def words_chart(self, method: str = "zeta") -> alt.FacetChart:
        return words_chart(self.distinctive_words(method), method, self._palette)

    def clusters_chart(self, kind: str = "tree", *, by_work: bool = False, **grouping: Any) -> alt.LayerChart:
        """A "tree", "consensus" or "map". The other keywords are those of `Grouping`."""
        found = clusters(self.corpus, self._protocol, Grouping(kind=kind, **grouping))
        return clusters_chart(found, self._palette, by_work=by_work)

    def frequencies(self, most: int = 300) -> pd.DataFrame:
        """The commonest words (rows) in each text (columns), as percentages of its words."""
        return frequency_table(self.corpus, self._protocol, most)

    def confounds_chart(self) -> alt.LayerChart:
        return diagram_chart(confounds.diagram(self.corpus, self._protocol))

    def controls(self) -> pd.DataFrame:
        """The accuracy as each control is added to the published method. This needs the tagger."""
        return confounds.ladder(self.corpus, *self._study.model).copy()

    def report(self, path: str | Path) -> None:
        Path(path).write_bytes(report(self._study))


def translationese(
    corpus: str | Path,
    features: Sequence[str] = translated.DEFAULT_FEATURES,
    classifiers: Sequence[str] = translated.DEFAULT_CLASSIFIER,
    *,
    source: Sequence[str] = (),
    **settings: Setting,
) -> pd.DataFrame:
    """How well translations from some `source` languages, or all, can be told from original English."""
    protocol = protocol_at(str(corpus), _as_strings(settings))
    material = open_material(str(corpus), str(settings.get("language", "")))[0].only(_listed(source))
    models = [(each, name) for each in _listed(features) for name in _listed(classifiers)]
    return _figures([translated.evaluate(material, protocol, *model) for model in models])


def save(result: pd.DataFrame | alt.TopLevelMixin, path: str | Path) -> None:
    """Write a frame or a chart as the app's downloads do, in the format that the path's suffix names."""
    suffixes = [".csv", ".xlsx", ".tex", ".tmx"] if isinstance(result, pd.DataFrame) else [".svg", ".png"]
    if (suffix := Path(path).suffix.lower()) not in suffixes:
        raise InputError(f"{path} should end in one of: {', '.join(suffixes)}.")
    if isinstance(result, pd.DataFrame) and any(result.index.names):
        result = result.reset_index()
    Path(path).write_bytes(_WRITERS[suffix](result))


def _as_strings(settings: dict[str, Setting]) -> dict[str, str]:
    if unknown := set(settings).difference(NAMES):
        raise InputError(f"There is no setting “{min(unknown)}”. Choose from: {', '.join(NAMES)}.")
    return {
        key: str(value) if isinstance(value, str) or not isinstance(value, Sequence) else join_list(value)
        for key, value in settings.items()
    }


def _listed(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _figures(results: Sequence[Evaluation]) -> pd.DataFrame:
    columns = ("features", "classifier", "accuracy", "low", "high", "chance", "samples")
    return pd.DataFrame([{key: getattr(result, key) for key in columns} for result in results])
