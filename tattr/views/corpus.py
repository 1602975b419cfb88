"""A corpus in words and HTML: who translated what, and what cleaning set aside."""

from collections.abc import Sequence
from html import escape

from tattr.corpus.boundaries import Piece, outline, pieces
from tattr.corpus.text import Corpus, Region, Text
from tattr.languages.identity import language_name
from tattr.views.palette import Palette
from tattr.views.wording import counted, listed

Counts = Sequence[tuple[int, int]]

_TRANSLATORS_SHOWN = 8
_STRIP_STEPS = 2000

STYLE = """<style>
.tattr-who { border-collapse: collapse; width: 100%; font-size: 0.9rem; }
.tattr-who td { padding: 0.3rem 1rem 0.3rem 0; border-top: 1px solid #8884; overflow-wrap: anywhere; }
.tattr-who td:first-child { font-weight: 600; min-width: 8rem; }
.tattr-who td:nth-child(n+3) { text-align: right; white-space: nowrap; }
.tattr-who i { display: inline-block; width: 0.7em; height: 0.7em; border-radius: 50%; margin-right: 0.5em; }
.tattr-strip { display: flex; height: 0.9rem; border-radius: 3px; overflow: hidden; }
.tattr-strip span { background: #3d87bd; }
.tattr-strip .aside { background: repeating-linear-gradient(135deg, #8886 0 3px, #8882 3px 6px); }
.tattr-paragraph { border-left: 4px solid #3d87bd; padding: 0 0 0 0.8rem; overflow-wrap: anywhere; }
.tattr-paragraph.aside { border-left: 4px dotted #888; }
.tattr-paragraph small { display: block; opacity: 0.75; font-size: 0.78rem; }
.tattr-paragraph p { margin: 0; max-height: 15.8rem; overflow: auto; font: 1rem/1.5 Charter, Georgia, serif; }
.tattr-paragraph.aside p { opacity: 0.75; }
.tattr-paragraph s { background: #8883; text-decoration-color: #888; border-radius: 3px; }
</style>"""


def has_originals(corpus: Corpus) -> bool:
    languages = {text.source_language for text in corpus.texts} - {""}
    return "en" in languages and len(languages) > 1


def lead(corpus: Corpus, counts: Counts) -> str:
    translators = corpus.translators
    by = listed(translators) if len(translators) < 5 else counted(len(translators), "translator")
    by = f", translated by {by}" if translators and not has_originals(corpus) else ""
    words = counted(sum(kept for kept, _ in counts), "word")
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
    for name in corpus.translators:
        if (surname := name.split()[-1]) != name and surname in corpus.translators:
            return f"{surname} and {name} count as two translators. If they are one, rename either below."
    return ""


def translators_table(corpus: Corpus, counts: Counts, palette: Palette) -> str:
    groups: dict[str, list[tuple[Text, int]]] = {name: [] for name in corpus.translators}
    for text, (kept, _) in zip(corpus.texts, counts, strict=True):
        groups.setdefault(text.translator or _origin(text), []).append((text, kept))
    rows = []
    for name, members in list(groups.items())[:_TRANSLATORS_SHOWN]:
        works = list(dict.fromkeys(text.work for text, _ in members if text.work))
        what = ", ".join(works) if len(", ".join(works)) < 40 else counted(len(works), "work")
        years = sorted({text.year for text, _ in members if text.year})
        cells = [
            f'<i style="background:{palette.colour(name)}"></i>{escape(name)}',
            escape(what or counted(len(members), "text")),
            "–".join(map(str, dict.fromkeys(years[:1] + years[-1:]))),
            counted(sum(kept for _, kept in members), "word"),
        ]
        rows.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>")
    if more := len(groups) - len(rows):
        rows.append(f'<tr><td colspan="4">and {more:,} more</td></tr>')
    return f'<table class="tattr-who">{"".join(rows)}</table>'


def _origin(text: Text) -> str:
    names = {"": "No translator yet", "en": "Written in English"}
    return names.get(text.source_language, f"From {language_name(text.source_language)}")


def cleaning_lead(kept: int, aside: int) -> str:
    return f"{counted(kept, 'word')} kept as translation, and {f'{aside:,}' if aside else 'none'} set aside."


def region_name(region: Region | None) -> str:
    return str(region or "translation").capitalize()


def run_label(region: Region | None, first: int, last: int) -> str:
    return f"{region_name(region)}, ¶ {first}" + (f"–{last}" if last > first else "")


def strip(text: Text) -> str:
    """The file from start to end, hatched where a block is set aside."""
    cells = (
        f'<span class="{"aside" if region else ""}" style="flex:{end - start}"></span>'
        for start, end, region in outline(text)
        if (end - start) * _STRIP_STEPS >= len(text.content)
    )
    return f'<div class="tattr-strip" role="img" aria-label="Where text is set aside">{"".join(cells)}</div>'


def paragraph(text: Text, piece: Piece, number: int) -> str:
    """What is set aside within a paragraph of translation is struck through."""
    words = "".join(
        f'<s title="{region_name(region)}">{escape(text.content[start:end])}</s>'
        if region and not piece.region
        else escape(text.content[start:end])
        for start, end, region in pieces(text, piece.start, piece.end)
    )
    lines = text.content[piece.start : piece.end].split("\n")
    is_wrapped = sum(line.lstrip()[:1].islower() for line in lines) > len(lines) / 3
    breaks = "normal" if is_wrapped else "pre-line"
    status = f"Set aside: {piece.region}" if piece.region else "Kept"
    return (
        f'<div class="tattr-paragraph {"aside" if piece.region else "kept"}">'
        f'<small>¶ {number} · {status}</small><p style="white-space:{breaks}">{words}</p></div>'
    )
