"""A study as one HTML file that needs nothing else, runs nothing and prints well."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from datetime import date

import numpy as np
import pandas as pd
from markupsafe import Markup

from tattr.analysis import confounds
from tattr.analysis.accuracy import joined
from tattr.analysis.accuracy.verdicts import by_work, work_of
from tattr.analysis.counting import name_sign_of, tokens_of
from tattr.analysis.doubts import doubts_of
from tattr.analysis.fingerprints import evidence, examples, source_words
from tattr.analysis.profiles import profile, source
from tattr.analysis.study import Study
from tattr.errors import InputError
from tattr.views import accuracy, fingerprints, methods, profiles
from tattr.views import confounds as confound_views
from tattr.views.confounds.diagram import diagram_chart
from tattr.views.doubts import account
from tattr.views.images import Figure, to_svg
from tattr.views.palette import Palette
from tattr.views.tables import as_printed, writable
from tattr.views.templates import Macros
from tattr.views.wording import counted, listed

_HTML = Macros("report")


def report(study: Study) -> bytes:
    """The slow checks are included if they are done."""
    sections: dict[str, Callable[[Study], Iterator[Markup]]] = {
        "The corpus": _corpus,
        "Can the translators be told apart?": _accuracy,
        "What gives each away?": _fingerprints,
        "How do they differ overall?": _profile,
        **({"What do they do with the source?": _source} if study.corpus.sources else {}),
        "Is it really style?": _confounds,
        "Methods": _methods,
        "To repeat this": _provenance,
    }
    written: dict[str, list[Markup]] = {heading: [] for heading in sections}
    for heading, write in sections.items():
        try:
            written[heading] += write(study)
        except InputError as error:
            written[heading].append(_HTML.note(f"This could not be worked out. {error}"))
    return writable(str(_HTML.document(study.corpus.name, date.today(), written))).encode()


def _corpus(study: Study) -> Iterator[Markup]:
    corpus = study.corpus
    tokens = tokens_of(corpus, study.protocol.reading)
    texts = pd.DataFrame(
        [
            (text.translator or "Not named", work_of(text), text.author, str(text.year or ""))
            for text in corpus.texts
        ],
        columns=["Translator", "Work", "Author", "Year"],
    )
    words = pd.Series(np.bincount(tokens.text[tokens.is_word], minlength=len(texts)))
    table = words.groupby([texts[name] for name in texts]).agg(Texts="size", Words="sum").reset_index()
    by = f" by {listed(corpus.translators)}" if corpus.translators else ""
    yield _HTML.lead(f"{counted(len(texts), 'text')}{by}, with {counted(words.sum(), 'word')} counted.")
    yield _table(table.loc[:, (table != "").any()], {"Words": "%,d"})
    yield from map(_HTML.note, account(study))
    yield from map(_HTML.note, dict.fromkeys(text.credit for text in corpus.texts if text.credit))
    yield from (_HTML.note(f"Left out: {refusal}") for refusal in corpus.refused)
    if study.language_note:
        yield _HTML.note(study.language_note)


def _accuracy(study: Study) -> Iterator[Markup]:
    result = study.evaluation()
    works = by_work(result, joined(*study.split))
    yield _HTML.lead(accuracy.lead(result))
    yield _HTML.paragraph(accuracy.method(result))
    if study.split.test:
        yield _HTML.note(f"It was tested on {study.tested_on}. The sections below describe the whole corpus.")
    yield _figure(accuracy.confusion_chart(result, _palette(study)), accuracy.confusion_lead(result))
    yield _figure(accuracy.works_chart(works, _palette(study)), accuracy.works_lead(works))
    yield _HTML.code(study.command("evaluate"))


def _fingerprints(study: Study) -> Iterator[Markup]:
    found = evidence(study.corpus, *study.model)
    yield _HTML.lead(fingerprints.lead(found))
    if found.table.empty:
        return
    yield _HTML.paragraph(f"{fingerprints.method(found)} {fingerprints.flags_lead(found)}")
    quoted = examples(study.corpus, *study.model)
    for translator in found.table["label"].unique() if found.signed else [None]:
        yield _HTML.subheading(translator or "All translators")
        yield fingerprints.evidence_heading(found)
        yield from fingerprints.evidence_rows(found, quoted, translator, _palette(study))
    yield _HTML.code(study.command("fingerprint"))
    if study.corpus.sources and len(words := source_words(study.corpus, *study.model)):
        yield _HTML.subheading("Which source words do they answer?")
        yield _HTML.paragraph(
            f"{fingerprints.source_lead(words, found.language)} {fingerprints.SOURCE_METHOD}"
        )
        yield _table(fingerprints.source_table(words, found.language), {"Uses": "%,d", "No link": "%,d"})


def _profile(study: Study) -> Iterator[Markup]:
    for topic in ("wording", "speech"):
        found = profile(study.corpus, study.protocol, topic)
        yield _HTML.lead(profiles.lead(found))
        caption = f"{profiles.INTERVALS} {profiles.pairing(found)}"
        yield _figure(profiles.measures_chart(found, _palette(study)), caption)
        yield _HTML.code(study.command("profile", "--show", topic, model=False))


def _source(study: Study) -> Iterator[Markup]:
    found = profile(study.corpus, study.protocol, source.TOPIC)
    yield _HTML.lead(profiles.lead(found))
    yield _HTML.paragraph(" ".join([profiles.LINKS, *found.absences]))
    caption = f"{profiles.INTERVALS} {profiles.pairing(found)}"
    yield _figure(profiles.measures_chart(found, _palette(study)), caption)
    if "year" in found.estimates:
        yield _figure(
            profiles.years_chart(found, _palette(study)), f"By year of translation. {profiles.YEARS}"
        )
    yield from (_HTML.note(f"{row.measure}. {row.meaning}") for row in found.measures.itertuples())
    yield _HTML.code(study.command("profile", "--show", source.TOPIC, model=False))


def _confounds(study: Study) -> Iterator[Markup]:
    views = confound_views
    diagram = confounds.diagram(study.corpus, study.protocol)
    yield _HTML.lead(views.lead(diagram))
    yield _figure(diagram_chart(diagram), views.DESIGN_MEANING)
    yield views.reasons_html(diagram)
    yield _HTML.paragraph(views.trust_lead(diagram, study.settings.features))
    if confounds.is_finished(confounds.ladder, study.corpus, *study.model):
        ladder = confounds.ladder(study.corpus, *study.model)
        yield _figure(views.ladder_chart(ladder), views.ladder_lead(ladder))
        yield views.steps_html(ladder)
    if confounds.is_finished(confounds.permutation_test, study.corpus, *study.model):
        test = confounds.permutation_test(study.corpus, *study.model)
        yield _HTML.paragraph(f"{views.permutation_lead(test)} {views.permutation_method(test)}")
    if confounds.is_finished(confounds.by_length, study.corpus, *study.model):
        lengths = confounds.by_length(study.corpus, *study.model)
        yield _figure(views.length_chart(lengths), views.length_lead(lengths))


def _methods(study: Study) -> Iterator[Markup]:
    in_doubt = sum(doubt.words for doubt in doubts_of(study))
    prose = methods.methods(study.evaluation(), name_sign_of(joined(*study.split)), in_doubt)
    yield _HTML.paragraph(prose)
    yield _HTML.references(methods.references(prose))


def _provenance(study: Study) -> Iterator[Markup]:
    corpus = joined(*study.split)
    software = listed([f"{name} {version}" for name, version in methods.versions().items()])
    yield _HTML.paragraph(f"Made with {software}. The seed is {study.protocol.seed}.")
    yield _HTML.code(study.command("report"))
    yield _HTML.note(
        "The checksum of the texts, their metadata and any corrections (“inputs” in JSON output):"
    )
    yield _HTML.code(corpus.cache_key)
    yield _HTML.checksums(corpus.texts)


def _palette(study: Study) -> Palette:
    return Palette(study.whole_corpus.translators)


def _figure(chart: Figure, caption: str) -> Markup:
    return _HTML.figure(b64encode(to_svg(chart)).decode(), caption)


def _table(frame: pd.DataFrame, formats: dict[str, str]) -> Markup:
    headings, *rows = as_printed(frame, formats)
    return _HTML.table(headings, rows, list(map(pd.api.types.is_numeric_dtype, frame.dtypes)))
