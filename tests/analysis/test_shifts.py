"""Each measure against the source, with a shift planted in one of two translations of an invented language."""

from dataclasses import replace

import numpy as np
import pytest

from tattr.analysis.profiles import profile, source
from tattr.annotation.neutral import neutral_tokens
from tattr.corpus.storage import store
from tattr.corpus.storage.snapshot import Snapshot
from tattr.corpus.text import Corpus, Key, Text
from tattr.datasets.protocol import PUBLISHED, Protocol
from tattr.errors import InputError
from tattr.languages import GENERIC, Language
from tattr.views import profiles as views
from tattr.views.images import specification
from tattr.views.palette import Palette
from tests.ui.screens import leads, screen

SHORT = Protocol(words=200)
VERSES, EVERY = 300, 5
_RANDOM = np.random.default_rng(0)
_STEMS = ["".join(letters) for letters in _RANDOM.choice(list("bdfgklmnprtvz"), (40, 3))]
_MEANINGS = [_RANDOM.choice(40, 10, replace=False).tolist() for _ in range(VERSES)]


def verses(spelling, name):
    """Two sentences each, as lists of words. The first ends with a name."""
    words = [[spelling.format(_STEMS[each]) for each in verse] for verse in _MEANINGS]
    return [[[*verse[:5], name], verse[5:]] for verse in words]


def text_of(verses, **metadata):
    lines = [
        "".join(f"{each[0].title()} {' '.join(each[1:])}. " for each in verse) + "\n" for verse in verses
    ]
    starts = np.cumsum([0, *map(len, lines)]).tolist()
    keys = tuple(Key(starts[at], f"1:{at + 1}") for at in range(VERSES) if verses[at])
    return Text(
        name=metadata.get("translator", "Source"), content="".join(lines), keys=keys, work="Tale", **metadata
    )


def corpus_with(shift, original=lambda verse, at: verse, language=None):
    """Bell shifts every fifth verse, and Ames none."""
    plain = verses("{}ow", "Marco")
    shifted = [shift(*verse, at) if at % EVERY == 2 else verse for at, verse in enumerate(plain)]
    written = {"language": language} if language else {}
    texts = (
        text_of(plain, translator="Ames", year=1700, **written),
        text_of(shifted, translator="Bell", year=1900, **written),
    )
    foreign = [original(verse, at) for at, verse in enumerate(verses("u{}a", "Marco"))]
    return Corpus(name="Tale", texts=texts, sources=(text_of(foreign, language=Language("eo")),))


def values(corpus):
    estimates = profile(corpus, SHORT, "source").estimates
    return estimates[estimates["work"] == ""].pivot(index="measure", columns="translator", values="value")


def invented(at, count):
    return ["".join(word) for word in np.random.default_rng(at).choice(list("chjqswxy"), (count, 6))]


# Of 11 source words in 2 sentences a verse, in a fifth of the verses.
PLANTED = {
    "Length": (lambda a, b, at: [a, [*b, "of", "it"]], 100, 100 + 100 * 2 / 55),
    "Sentences split": (lambda a, b, at: [a[:3], a[3:], b], 0, 10),
    "Sentences joined": (lambda a, b, at: [a + b], 0, 10),
    "Words that seem added": (
        lambda a, b, at: [a, [*b[:2], *invented(at, 5), *b[2:]]],
        0,
        5000 / 55,
    ),
    "Words that seem left out": (lambda a, b, at: [a[:1] + a[5:], b], 0, 4000 / 55),
    "Passages that seem left out": (lambda a, b, at: [], 0, 200),
    "Unlinked connectives": (lambda a, b, at: [a, ["therefore", *b]], 0, 1000 / 55),
    "Word order changed": (lambda a, b, at: [a, [*b[2:], *b[:2]]], 0, 100 / 45),
    "Names spelt as in the source": (lambda a, b, at: [[*a[:-1], "Mark"], b], 100, 80),
    "Other words spelt as in the source": (lambda a, b, at: [a, [*b[:-1], f"u{b[-1][:3]}a"]], 0, 1000 / 55),
}


@pytest.mark.parametrize("measure", PLANTED)
def test_a_planted_shift_is_found_at_its_size(measure):
    shift, plain, shifted = PLANTED[measure]
    found = values(corpus_with(shift)).loc[measure]
    assert found["Ames"] == pytest.approx(plain, abs=0.01)
    assert found["Bell"] - plain == pytest.approx(shifted - plain, rel=0.25)


def test_passages_that_the_source_lacks_are_added_and_not_in_the_length():
    found = values(corpus_with(lambda a, b, at: [a, b], lambda verse, at: [] if at % 30 == 2 else verse))
    assert found.loc["Passages that seem added"].tolist() == pytest.approx([1000 / 29] * 2)
    assert found.loc["Length"].tolist() == [100, 100]


def test_a_second_rendering_of_each_word_is_variation_and_no_addition():
    found = values(corpus_with(lambda a, b, at: [[f"e{word}" for word in a[:-1]] + a[-1:], b]))
    assert found.loc["Repeated words rendered anew"].tolist() == pytest.approx([0, 19], abs=4)
    assert found.loc[["Words that seem added", "Words that seem left out"]].eq(0).all(axis=None)


def test_the_headline_names_its_basis_and_a_figure_opens_what_it_counts():
    corpus = corpus_with(PLANTED["Unlinked connectives"][0])
    found = profile(corpus, SHORT, "source")
    assert views.lead(found).startswith(
        "In these texts, going by automatic links to the source, the clearest"
    )
    shown = source.instances(corpus, SHORT, "Unlinked connectives", found.by_sample["text"])
    assert {corpus.texts[text].content[start:end] for text, start, end in shown.to_numpy()} == {"Therefore"}
    (dots,) = specification(views.years_chart(found, Palette(corpus.translators)))["datasets"].values()
    assert {(dot["translator"], dot["year"]) for dot in dots} == {("Ames", 1700), ("Bell", 1900)}
    assert (profile(corpus, PUBLISHED, "source").differences["passages"] > 0).all()


def test_no_headline_compares_translators_of_different_passages():
    found = profile(corpus_with(PLANTED["Unlinked connectives"][0]), SHORT, "source")
    unpaired = replace(found, differences=found.differences.assign(passages=0))
    assert views.lead(unpaired).startswith("No two translators share passages")


def test_the_tab_is_there_only_with_a_source():
    corpus = corpus_with(PLANTED["Unlinked connectives"][0])
    store.save("own-shifts", Snapshot(corpus=corpus))
    store.save("own-sourceless", Snapshot(corpus=replace(corpus, sources=())))
    shown, plain = (
        screen("profiles", corpus=name, tab="source") for name in ("own-shifts", "own-sourceless")
    )
    store.delete("own-shifts")
    store.delete("own-sourceless")
    assert {tab.label for tab in shown.tabs} - {tab.label for tab in plain.tabs} == {"Against the source"}
    assert not shown.error and not plain.error and leads(shown) != leads(plain)


def test_what_cannot_be_measured_has_a_reason():
    def cyrillic(verse, at):
        return [[f"ж{word}" for word in sentence] for sentence in verse]

    corpus = corpus_with(lambda a, b, at: [a, b], cyrillic, GENERIC)
    found = profile(corpus, SHORT, "source")
    assert not found.measures["measure"].isin([source.CONNECTIVES, source.NAMES, source.LOANS]).any()
    assert "no list of them" in found.absences[0] and "another script" in found.absences[1]
    with pytest.raises(InputError, match="no source text"):
        profile(replace(corpus, sources=()), SHORT, "source")


def test_a_source_that_capitalises_only_some_sentences_has_them_all():
    content = "Ἰησοῦς λέγει αὐτῷ. καὶ ἦλθεν ἐκεῖ. ὁ δὲ εἶπεν. " * 10
    assert neutral_tokens(Text(name="", content=content, language=Language("grc"))).sentence[-1] == 29
