"""A study as one HTML file that needs nothing else, runs nothing and prints well."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from datetime import date
from html import escape
from importlib.resources import files

import numpy as np
import pandas as pd

from tattr.analysis import confounds
from tattr.analysis.accuracy import joined
from tattr.analysis.accuracy.verdicts import by_work, work_of
from tattr.analysis.counting import tokens_of
from tattr.analysis.fingerprints import evidence, examples
from tattr.analysis.profiles import profile
from tattr.analysis.study import Study
from tattr.errors import InputError
from tattr.views import accuracy, fingerprints, methods, profiles
from tattr.views import confounds as confound_views
from tattr.views.confounds.diagram import diagram_chart
from tattr.views.images import Figure, to_svg
from tattr.views.palette import Palette
from tattr.views.tables import as_printed, writable
from tattr.views.wording import counted, listed

_STYLE = fingerprints.STYLE + (files("tattr.views") / "report.css").read_text(encoding="utf-8")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def report(study: Study) -> bytes:
    """The slow checks are included if they are done."""
    corpus = study.corpus
    sections: dict[str, Callable[[Study], Iterator[str]]] = {
        "The corpus": _corpus,
        "Can the translators be told apart?": _accuracy,
        "What gives each away?": _fingerprints,
        "How do they differ overall?": _profile,
        "Is it really style?": _confounds,
        "Methods": _methods,
        "To repeat this": _provenance,
    }
    body = [
        _element("h1", corpus.name),
        _note(f"A report on the translators’ styles. Tattr, {date.today()}."),
    ]
    for heading, write in sections.items():
        body.append(_element("h2", heading))
        try:
            body += write(study)
        except InputError as error:
            body.append(_note(f"This could not be worked out. {error}"))
    head = (
        f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f'<meta name="viewport" content="width=device-width">'
        f"{_element('title', corpus.name)}<style>{_STYLE}</style>"
    )
    lines = ['<!doctype html><html lang="en-GB">', f"<head>{head}</head><body>", *body, "</body></html>\n"]
    return writable("\n".join(lines)).encode()


def _corpus(study: Study) -> Iterator[str]:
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
    yield _lead(f"{counted(len(texts), 'text')}{by}, with {counted(words.sum(), 'word')} counted.")
    yield _table(table.loc[:, (table != "").any()], {"Words": "%,d"})
    yield from map(_note, dict.fromkeys(text.credit for text in corpus.texts if text.credit))
    yield from (_note(f"Left out: {refusal}") for refusal in corpus.refused)


def _accuracy(study: Study) -> Iterator[str]:
    result = study.evaluation()
    works = by_work(result, joined(*study.split))
    yield _lead(accuracy.lead(result))
    yield _element("p", accuracy.method(result))
    if study.split.test:
        yield _note(f"It was tested on {study.tested_on}. The sections below describe the whole corpus.")
    yield _figure(accuracy.confusion_chart(result, _palette(study)), accuracy.confusion_lead(result))
    yield _figure(accuracy.works_chart(works, _palette(study)), accuracy.works_lead(works))
    yield _element("pre", study.command("evaluate"))


def _fingerprints(study: Study) -> Iterator[str]:
    found = evidence(study.corpus, *study.model)
    yield _lead(fingerprints.lead(found))
    if found.table.empty:
        return
    yield _element("p", f"{fingerprints.method(found)} {fingerprints.flags_lead(found)}")
    quoted = examples(study.corpus, *study.model)
    for translator in found.table["label"].unique() if found.signed else [None]:
        yield _element("h3", translator or "All translators")
        yield fingerprints.evidence_heading(found)
        yield from fingerprints.evidence_rows(found, quoted, translator, _palette(study))
    yield _element("pre", study.command("fingerprint"))


def _profile(study: Study) -> Iterator[str]:
    for topic in ("wording", "speech"):
        found = profile(study.corpus, study.protocol, topic)
        yield _lead(profiles.lead(found))
        caption = f"{profiles.INTERVALS} {profiles.pairing(found)}"
        yield _figure(profiles.measures_chart(found, _palette(study)), caption)
        yield _element("pre", study.command("profile", "--show", topic, model=False))


def _confounds(study: Study) -> Iterator[str]:
    views = confound_views
    diagram = confounds.diagram(study.corpus, study.protocol)
    yield _lead(views.lead(diagram))
    yield _figure(diagram_chart(diagram), views.DESIGN_MEANING)
    yield views.reasons_html(diagram)
    yield _element("p", views.trust_lead(diagram, study.settings.features))
    if confounds.is_finished(confounds.ladder, study.corpus, *study.model):
        ladder = confounds.ladder(study.corpus, *study.model)
        yield _figure(views.ladder_chart(ladder), views.ladder_lead(ladder))
        yield views.steps_html(ladder)
    if confounds.is_finished(confounds.permutation_test, study.corpus, *study.model):
        test = confounds.permutation_test(study.corpus, *study.model)
        yield _element("p", f"{views.permutation_lead(test)} {views.permutation_method(test)}")
    if confounds.is_finished(confounds.by_length, study.corpus, *study.model):
        lengths = confounds.by_length(study.corpus, *study.model)
        yield _figure(views.length_chart(lengths), views.length_lead(lengths))


def _methods(study: Study) -> Iterator[str]:
    prose = methods.methods(study.evaluation())
    yield _element("p", prose)
    yield _element("h3", "References")
    yield f'<ul class="references">{"".join(_element("li", each) for each in methods.references(prose))}</ul>'


def _provenance(study: Study) -> Iterator[str]:
    corpus = joined(*study.split)
    software = listed([f"{name} {version}" for name, version in methods.versions().items()])
    yield _element("p", f"Made with {software}. The seed is {study.protocol.seed}.")
    yield _element("pre", study.command("report"))
    yield _note("The checksum of the texts, their metadata and any corrections (“inputs” in JSON output):")
    yield _element("pre", corpus.cache_key)
    checksums = _element("pre", "\n".join(f"{text.checksum}  {text.name}" for text in corpus.texts))
    summary = _element("summary", "The SHA-256 of each text as it was read, in UTF-8")
    yield f"<details{' open' * (len(corpus.texts) <= 40)}>{summary}{checksums}</details>"


def _palette(study: Study) -> Palette:
    return Palette(study.whole_corpus.translators)


def _element(tag: str, text: str, kind: str = "") -> str:
    opening = f'{tag} class="{kind}"' if kind else tag
    return f"<{opening}>{escape(text)}</{tag}>"


def _lead(sentence: str) -> str:
    return _element("p", sentence, "lead")


def _note(sentence: str) -> str:
    return _element("p", sentence, "note")


def _figure(chart: Figure, caption: str) -> str:
    source = f"data:image/svg+xml;base64,{b64encode(to_svg(chart)).decode()}"
    return f'<figure><img src="{source}" alt="{escape(caption)}">{_element("figcaption", caption)}</figure>'


def _table(frame: pd.DataFrame, formats: dict[str, str]) -> str:
    kinds = ["number" * pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes]
    heading, *rows = (
        "".join(_element("td" if number else "th", *cell) for cell in zip(row, kinds, strict=True))
        for number, row in enumerate(as_printed(frame, formats))
    )
    return f"<table><thead><tr>{heading}</tr></thead>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
