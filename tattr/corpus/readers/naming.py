"""What the names of files and folders say about the texts in them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import PurePosixPath
from statistics import fmean
from typing import NamedTuple

from tattr.corpus.cleaning.letters import LETTERS, LOWER, UPPER
from tattr.corpus.cleaning.vocabulary import any_of, listed
from tattr.corpus.text import Corpus, Text
from tattr.languages import ENGLISH, languages_with

STYLO_FOLDERS = ("corpus", "primary_set", "secondary_set")
UNTITLED = "Untitled"
INSIDE = " › "
"""Parts a table's name from what names one of its texts."""

# A file is named by whoever collected it, not in its text's language. They are taken to write English,
# though a part may be numbered in any language that Tattr has words for.
_DIVISION = f"(?:{'|'.join(any_of(language, 'file_divisions') for language in languages_with('cleaning'))})"
_NOT_A_PERSON = frozenset([*STYLO_FOLDERS, *listed(ENGLISH, "file_non_persons")])
_TITLE_LINK = re.compile(f"{any_of(ENGLISH, 'file_title_links')}[_ ]", re.I)
_TITLE_WORD = re.compile(rf"\b{any_of(ENGLISH, 'file_title_words')}\s", re.I)
_NUMBERED = rf"(?:{_DIVISION}[ _.-]?\d{{1,4}}|{_DIVISION}[ _.-][ivxlc]+|\d{{1,3}})"
_PART = re.compile(rf"(?:^|[ _-]+)({_NUMBERED}(?:[ _.-]+{_NUMBERED}|{_DIVISION}\d+){{0,3}})$", re.I)
_GUTENBERG = re.compile(r"(?:pg)?\d{3,}-[08]")  # the last figure names the encoding
_YEAR = re.compile(r"(?<=[^\d_ (])[ _]+\(?(1[4-9]\d\d|20\d\d)\)?(?=$|[ _])")
_PERSON = re.compile(rf"{LETTERS}(?:{LETTERS}|[ .'’&+,·・-])*")
_SAMPLE_CHARACTERS = 60_000
_SAMPLE_TEXTS = 40


class Stem(NamedTuple):
    label: str
    part: str
    year: int | None


def natural_order(name: str) -> tuple[str | int, ...]:
    """A sort key that puts ch2 before ch10."""
    pieces = re.split(r"(\d{1,18})", name.casefold())
    return tuple(int(piece) if place % 2 else piece for place, piece in enumerate(pieces))


def file_of(text: Text) -> str:
    return text.name.partition(INSIDE)[0]


def is_column(source: Text) -> bool:
    """Whether it came in one table with its translations, and not in a file of its own."""
    return bool(source.keys) and f"{INSIDE}Source" in source.name


def parse_stem(stem: str) -> Stem:
    """Split a year and a chapter's number from a file's name."""
    year = _YEAR.search(stem)
    if year:
        stem = stem[: year.start()] + stem[year.end() :]
    part = None if _GUTENBERG.fullmatch(stem) else _PART.search(stem)
    label = stem[: part.start()] if part else stem
    return Stem(label.strip(), part[1] if part else "", int(year[1]) if year else None)


def letters_of(name: str) -> str:
    """The form in which `Pillars_Of_Society` and `PillarsOfSociety` are equal."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def propose(texts: Sequence[Text], common_work: str, known: Sequence[str] = ()) -> list[Text]:
    """Fill in translator, work, part and year. The texts arrive with what their own headers say.

    `Translator_Work` is tried first, then folders, then the header, then the bare name. `known` are the
    translators of the corpus that the texts will join.
    """
    stems = [parse_stem(PurePosixPath(text.name).stem) for text in texts]
    folders = [_folders(text.name) for text in texts]
    pairs = [_by_convention(stem.label, text) for stem, text in zip(stems, texts, strict=True)]
    if _folders_say_more(texts, folders, pairs):
        pairs = _by_folder(texts, folders, stems)
    proposed = []
    for text, stem, above, (translator, work) in zip(texts, stems, folders, pairs, strict=True):
        if not translator:
            translator, work = _by_header_or_name(stem.label, text)
        work = _title(work or (above[-1] if above and above[-1] != translator else "")) or text.work
        is_chapter = bool(stem.part and (translator or not stem.label))
        proposed.append(
            replace(
                text,
                translator=translator,
                work=work or (common_work if is_chapter else ""),
                part=stem.part if is_chapter else "",
                year=stem.year or text.year,
            )
        )
    return _shorten_header_names(proposed, texts, known)


def with_folders_as_translators(corpus: Corpus, added: Sequence[Text], folder: str) -> list[Text]:
    """The corpus's texts and the added ones, where `Jarvis/ch1.txt` and `Ormsby/ch1.txt` came one by one.

    A folder that comes alone names the corpus and its work. Only when another brings the same chapters
    again, with no translator's name, do the folders prove to be translators.
    """
    is_unsigned = all(text.part and not text.translator for text in added)
    if not (
        is_unsigned and _is_person(folder) and {text.part for text in added} & {t.part for t in corpus.texts}
    ):
        return [*corpus.texts, *added]

    def signed(text: Text, name: str) -> Text:
        if text.translator or not text.part or not all(map(_is_person, name.split())):
            return text
        return replace(text, translator=name, work=UNTITLED if text.work == corpus.name else text.work)

    return [*(signed(text, corpus.name) for text in corpus.texts), *(signed(text, folder) for text in added)]


def _folders(name: str) -> list[str]:
    return [folder for folder in PurePosixPath(name).parts[:-1] if folder.casefold() not in _NOT_A_PERSON]


def _is_person(label: str) -> bool:
    return bool(_PERSON.fullmatch(label)) and label.casefold() not in _NOT_A_PERSON


def mentions(full: str, label: str) -> bool:
    """Whether the label is a run of the words of a full name or title."""
    words = re.findall(r"[^\W_]+", full.replace("'", "").replace("’", ""))[:20]
    runs = (words[start:end] for start, end in combinations(range(len(words) + 1), 2))
    wanted = letters_of(label)
    return any(letters_of("".join(run)) == wanted for run in runs)


def _title(label: str) -> str:
    return " ".join(re.sub(rf"(?<=[{LOWER}])(?=[{UPPER}])|_", " ", label).split())


def _by_convention(label: str, header: Text) -> tuple[str, str]:
    """The translator and the work in `Translator_Work`, unless the name is plainly something else."""
    if "_-_" in label:
        label = label.replace("_", " ")
    first, separator, rest = label.partition("_" if "_" in label else " - ")
    first = first.strip()
    if separator and not mentions(header.translator, first) and _ends_in_translator(first, rest, header):
        return rest.strip(), first
    if not separator or not _is_person(first):
        return "", ""
    if not mentions(header.translator, first):
        is_title = _TITLE_LINK.match(rest) or mentions(header.work, label)
        if is_title or (header.translator and mentions(f"{header.work} {header.author}", first)):
            return "", ""
    return first, rest


def _ends_in_translator(first: str, rest: str, header: Text) -> bool:
    """Whether the name is `Work - Translator`, by its header or because only its first part reads as a title."""
    if header.translator:
        return mentions(header.translator, rest)
    is_name = _is_person(rest.strip()) and len(rest.split()) <= 2 and not _TITLE_WORD.search(rest)
    return is_name and bool(_TITLE_WORD.match(first))


def _by_header_or_name(label: str, header: Text) -> tuple[str, str]:
    if header.translator:
        is_title = _is_person(label.replace("_", " ")) and not mentions(header.translator, label)
        return header.translator, label if is_title and not header.work else ""
    if _is_person(label) and len(label.split()) <= 3 and not mentions(header.work, label):
        return ("", label) if _TITLE_WORD.search(label) else (label, "")
    return "", "" if header.work else label


def _folders_say_more(texts: Sequence[Text], folders: list[list[str]], pairs: list[tuple[str, str]]) -> bool:
    """Whether `Archer/Little_Eyolf.txt` is the pattern here, and not `ibsen/Archer_Ghosts.txt`."""
    if len({above[0] for above in folders if above}) < 2:
        return False
    named = [
        (text, above, pair[0]) for text, above, pair in zip(texts, folders, pairs, strict=True) if pair[0]
    ]
    if len(named) < len(texts) * 2 / 3:
        return True
    if any(mentions(" ".join([text.translator, *above]), first) for text, above, first in named):
        return False
    names_recur = len({PurePosixPath(text.name).name for text in texts}) < len(texts)
    return names_recur or len({first.casefold() for _, _, first in named}) == len(named)


def _by_folder(texts: Sequence[Text], folders: list[list[str]], stems: list[Stem]) -> list[tuple[str, str]]:
    """Read each path as translator then work, or as work then translator."""
    pairs = []
    for text, above, stem in zip(texts, folders, stems, strict=True):
        is_code = bool(re.search(r"\d{3}", stem.label)) or stem.label.casefold() in _NOT_A_PERSON
        labels = [*above, *([stem.label] if stem.label and not is_code else []), "", ""]
        pairs.append((labels[0], labels[1]) if above else _by_convention(stem.label, text))
    if _works_come_first(texts, pairs):
        return [
            (pair[1] or text.translator, pair[0]) if above else pair
            for text, pair, above in zip(texts, pairs, folders, strict=True)
        ]
    return pairs


def _works_come_first(texts: Sequence[Text], pairs: list[tuple[str, str]]) -> bool:
    votes = sum(
        mentions(text.translator, inner)
        + mentions(text.work, outer)
        - mentions(text.translator, outer)
        - mentions(text.work, inner)
        for text, (outer, inner) in zip(texts, pairs, strict=True)
    )
    if votes or not all(_is_person(inner) for _, inner in pairs):
        return votes > 0
    # With no headers to go by: the translations of one work share their characters' names.
    firsts: dict[tuple[str, str], Text] = {}
    for pair, text in zip(pairs, texts, strict=True):
        firsts.setdefault(pair, text)
    casts = [(pair, _cast(text)) for pair, text in list(firsts.items())[:_SAMPLE_TEXTS]]
    within, across = [], []
    for (one, its), (other, theirs) in combinations(casts, 2):
        shared = len(its & theirs) / max(len(its | theirs), 1)
        if one[0] == other[0]:
            within.append(shared)
        elif one[1] == other[1]:
            across.append(shared)
    return fmean(within or [0]) > 2 * fmean(across or [0.1]) + 0.05


def _cast(text: Text) -> set[str]:
    middle = len(text.content) // 3
    names = re.findall(
        rf"(?<=[{LOWER},] )[{UPPER}][{LOWER}]{{2,}}", text.content[middle : middle + _SAMPLE_CHARACTERS]
    )
    return {name for name, _ in Counter(names).most_common(15)}


def _shorten_header_names(proposed: list[Text], headers: Sequence[Text], known: Sequence[str]) -> list[Text]:
    """A header's "Constance Garnett" is the "Garnett" of other files, unless those are by another Garnett."""
    full_names: dict[str, set[str]] = {name: set() for name in known}
    for text, header in zip(proposed, headers, strict=True):
        if text.translator and text.translator != header.translator:
            full_names.setdefault(text.translator, set()).update(
                [header.translator] if header.translator else []
            )
    shorter = {}
    for full in {header.translator for header in headers if header.translator}:
        fitting = [
            short
            for short, fulls in full_names.items()
            if mentions(full, short) and (not fulls or full in fulls)
        ]
        if len({letters_of(short) for short in fitting}) == 1:
            shorter[full] = fitting[0]
    return [
        replace(text, translator=shorter[text.translator]) if text.translator in shorter else text
        for text in proposed
    ]
