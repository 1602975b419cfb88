"""A corpus in words and HTML: who translated what, and what cleaning set aside."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from tattr.corpus.boundaries import Piece, outline, pieces
from tattr.corpus.languages import in_language
from tattr.corpus.text import Corpus, Region, Text
from tattr.languages import ENGLISH, Language
from tattr.languages.identity import language_name
from tattr.views.palette import Palette
from tattr.views.templates import Macros
from tattr.views.typography import Highlight, runs_of
from tattr.views.wording import counted, listed

Counts = Sequence[tuple[int, int]]

_TRANSLATORS_SHOWN = 8
_STRIP_STEPS = 2000
_HTML = Macros("corpus")


def has_originals(corpus: Corpus) -> bool:
    languages = {text.source_language for text in corpus.texts} - {""}
    return corpus.language.code in languages and len(languages) > 1


def lead(corpus: Corpus, counts: Counts) -> str:
    translators = corpus.translators
    by = listed(translators) if len(translators) < 5 else counted(len(translators), "translator")
    by = f", translated by {by}" if translators and not has_originals(corpus) else ""
    words = counted(sum(kept for kept, _ in counts), "word")
    if corpus.languages not in ((), (ENGLISH,)):
        by += f" {'into' if by else 'in'} {_named(corpus.languages)}"
    return f"“{corpus.name}” has {words} in {counted(len(corpus.texts), 'text')}{by}."


def advice(corpus: Corpus) -> str:
    """What the user must do before translators can be compared, if anything."""
    unnamed = [text for text in corpus.texts if not text.translator and not text.source_language]
    if unnamed:
        others = f" and {counted(len(unnamed) - 1, 'other text')} have" if len(unnamed) > 1 else " has"
        return f"{unnamed[0].name}{others} no translator. Type the name in the table of texts."
    if len(corpus.translators) == 1 and not has_originals(corpus):
        return (
            f"Every text is by {corpus.translators[0]}. Upload another translator’s work to compare with it."
        )
    if len(corpus.languages) > 1:
        return (
            "Each language is studied by itself: choose one in the other pages’ sidebar. "
            "If a language is wrong, or a text is a source, correct it in the table of texts."
        )
    for name in corpus.translators:
        if (surname := name.split()[-1]) != name and surname in corpus.translators:
            return f"{surname} and {name} count as two translators. If they are one, rename either below."
    return ""


def translators_table(corpus: Corpus, counts: Counts) -> Markup:
    """A row for each translator in each language, and one for the sources in each. `counts` has them all."""
    words = {text.name: kept for text, (kept, _) in zip(corpus.all_texts, counts, strict=True)}
    rows = []
    for language in corpus.languages:
        part = in_language(corpus, language)
        palette = Palette(part.translators)
        groups: dict[str, list[Text]] = {name: [] for name in part.translators}
        for text in part.texts:
            groups.setdefault(text.translator or _origin(text), []).append(text)
        which = f" ({language_name(language.code)})" if len(corpus.languages) > 1 else ""
        rows += [_row(name + which, texts, words, palette.colour(name)) for name, texts in groups.items()]
    by_language: dict[Language, list[Text]] = {}
    for source in corpus.sources:
        by_language.setdefault(source.language, []).append(source)
    sources = [_row(f"Source, in {_named([each])}", texts, words) for each, texts in by_language.items()]
    return _HTML.translators(rows[:_TRANSLATORS_SHOWN], len(rows[_TRANSLATORS_SHOWN:]), sources)


def _row(name: str, texts: Sequence[Text], words: Mapping[str, int], colour: str = "") -> dict[str, object]:
    works = list(dict.fromkeys(text.work for text in texts if text.work))
    what = ", ".join(works) if len(", ".join(works)) < 40 else counted(len(works), "work")
    years = sorted({text.year for text in texts if text.year})
    return {
        "name": name,
        "colour": colour,
        "works": what or counted(len(texts), "text"),
        "years": dict.fromkeys(years[:1] + years[-1:]),
        "words": sum(words[text.name] for text in texts),
    }


def _named(languages: Sequence[Language]) -> str:
    return listed([language_name(language.code) for language in languages])


def _origin(text: Text) -> str:
    names = {"": "No translator yet", text.language.code: f"Written in {_named([text.language])}"}
    return names.get(text.source_language, f"From {language_name(text.source_language)}")


def cleaning_lead(kept: int, aside: int) -> str:
    return f"{counted(kept, 'word')} kept as translation, and {f'{aside:,}' if aside else 'none'} set aside."


def region_name(region: Region | None) -> str:
    return str(region or "translation").capitalize()


def run_label(region: Region | None, first: int, last: int) -> str:
    return f"{region_name(region)}, ¶ {first}" + (f"–{last}" if last > first else "")


def strip(text: Text) -> Markup:
    """The file from start to end, hatched where a block is set aside."""
    shortest = len(text.content) / _STRIP_STEPS
    return _HTML.strip([piece for piece in outline(text) if piece.end - piece.start >= shortest])


def paragraph(text: Text, piece: Piece, number: int) -> Markup:
    """What is set aside within a paragraph of translation is struck through."""
    struck = [
        Highlight(start, end, "struck", {"title": region_name(region)})
        for start, end, region in pieces(text, piece.start, piece.end)
        if region and not piece.region
    ]
    content = text.content[piece.start : piece.end].rstrip()
    lines = content.split("\n")
    is_wrapped = sum(line.lstrip()[:1].islower() for line in lines) > len(lines) / 3
    runs = runs_of(text.content, piece.start, piece.start + len(content), struck)
    return _HTML.paragraph(number, piece.region, runs, not is_wrapped, text.language.code)
