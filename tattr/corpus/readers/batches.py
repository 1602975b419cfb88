"""A batch of plain files as texts with metadata. One bad file never sinks the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from tattr.corpus import languages, metadata
from tattr.corpus.cleaning import find_spans, spans_within_rows
from tattr.corpus.readers import archives, grids, naming
from tattr.corpus.readers.archives import File, Unpacked
from tattr.corpus.readers.documents import read_document
from tattr.corpus.readers.lines import aligned_by_line
from tattr.corpus.readers.naming import INSIDE
from tattr.corpus.readers.tables import Table, read_table
from tattr.corpus.sources import find_sources, with_roles, with_source_columns
from tattr.corpus.storage.snapshot import MANIFEST
from tattr.corpus.text import Corpus, Text, joined
from tattr.errors import InputError
from tattr.languages import ENGLISH, Language
from tattr.languages.identity import identify
from tattr.runtime.cache import cached
from tattr.runtime.parallel import spread_texts


def extend(corpus: Corpus, found: Unpacked) -> tuple[Corpus, list[File]]:
    """The corpus with the files' texts after its own, and the files that could be read.

    If a metadata table gives one of its own texts another language, that text is not cleaned again here.
    """
    if any(PurePosixPath(file.name).name == MANIFEST for file in found.files):
        raise InputError("One of these files is a study. Open its zip by itself, as a new corpus.")
    read, refused = [], [*corpus.refused, *found.refused]
    present = {(text.name, text.checksum) for text in corpus.all_texts}
    sizes = [len(file.data) for file in found.files]
    tables = spread_texts(_contents_or_refusal, found.files, sizes, label="Reading the files")
    for file, contents in zip(found.files, tables, strict=True):
        if isinstance(contents, str):
            refused.append(contents)
        elif contents.texts and present.issuperset((text.name, text.checksum) for text in contents.texts):
            refused.append(f"{file.name} is already in the corpus.")
        else:
            read.append((file, contents))
            refused += contents.refused + contents.left_out
    read = _out_of_english(read, corpus)
    serials = {text.work for text in corpus.texts if text.part}
    common_work = serials.pop() if len(serials) == 1 else corpus.name
    files = [file for file, contents in read for _ in contents.texts]
    added = aligned_by_line(_described(read, common_work, corpus.translators), files)
    added = metadata.distinctly_named(added, taken=corpus.all_texts)
    named = naming.with_folders_as_translators(corpus, added, found.folder)
    corpus, added = replace(corpus, texts=tuple(named[: len(corpus.texts)])), named[len(corpus.texts) :]
    columns = (table.sources.get(place, {}) for _, table in read for place in range(len(table.texts)))
    beside = {text.name: segments for text, segments in zip(added, columns, strict=True)}
    texts = [*corpus.texts, *added]
    archives.check_totals(corpus.name, len(texts), sum(len(text.content) for text in texts))
    rows = [row for _, contents in read for row in contents.corrections]
    described = metadata.apply([*corpus.all_texts, *added], rows)
    old, new = described.texts[: len(corpus.all_texts)], described.texts[len(corpus.all_texts) :]
    new = [
        text if text.language == first.language else cleaned_again(text, [file])
        for text, first, file in zip(languages.settled(new, beside=old), added, files, strict=True)
    ]
    unified = metadata.unify([*old, *new])
    extended = replace(
        corpus,
        texts=unified[: len(corpus.texts)] + unified[len(old) :],
        sources=unified[len(corpus.texts) : len(old)],
        refused=(*refused, *described.problems),
    )
    headers = (header for _, contents in read for header in contents.texts)
    credited = _known_translations(corpus) | {
        text.name
        for text, header in zip(added, headers, strict=True)
        if beside[text.name] or (header.translator and INSIDE not in text.name)
    }
    roles = dict.fromkeys(find_sources(extended.texts, credited), metadata.SOURCE) | described.roles
    return with_source_columns(with_roles(extended, roles), beside), [file for file, _ in read]


def _out_of_english(read: list[tuple[File, Table]], corpus: Corpus) -> list[tuple[File, Table]]:
    """A memory from English gives original English to set beside translations into it. With none, it gives its own."""
    texts = (*corpus.texts, *(text for _, contents in read for text in contents.texts))
    if any(text.language == ENGLISH and text.source_language not in ("", ENGLISH.code) for text in texts):
        return read

    def turned(file: File, contents: Table) -> Table:
        is_original = file.suffix == ".tmx" and all(
            text.language == ENGLISH and text.source_language == ENGLISH.code for text in contents.texts
        )
        other = "\n".join(contents.sources.get(0, {}).values())
        return contents_of(file, identify(other)) if is_original and other else contents

    return [(file, turned(file, contents)) for file, contents in read]


def _known_translations(corpus: Corpus) -> set[str]:
    """By name. One that stood alone may yet prove to be the source of those that join it."""
    were_compared = len(corpus.translators) > 1
    return {
        text.name
        for text in corpus.texts
        if were_compared or text.language_is_stated or corpus.source_of(text)
    }


def cleaned_again(text: Text, files: Iterable[File]) -> Text:
    """The text with what cleaning finds in its present language, and in the markup of the file that holds it."""
    for file in files:
        for again in _read_in(file, text.language):
            if again.checksum == text.checksum:
                is_by_line = text.keys and not again.keys
                return replace(
                    text, spans=spans_within_rows(text.content, text.language) if is_by_line else again.spans
                )
    # Without the file, what its markup set aside can't be told from the rest, and so it all stays aside.
    return text if text.keys else replace(text, spans=find_spans(text.content, text.spans, text.language))


@cached(disk=False)
def _read_in(file: File, language: Language) -> list[Text]:
    try:
        return contents_of(file, language).texts
    except InputError:  # an earlier release read it
        return []


def one_text(file: File) -> Text:
    is_packed = file.suffix in (".gz", ".zip") or file.is_tei_corpus
    found = archives.unpack([file]) if is_packed else Unpacked([file])
    read = [(each, contents_of(each)) for each in found.files]
    texts = metadata.unify(_described(read, ""))
    problems = found.refused + [message for _, contents in read for message in contents.refused]
    if problems or not texts:
        raise InputError(problems[0] if problems else f"{file.name} holds no text. Choose a file that does.")
    if len(translators := Corpus(name="", texts=texts).translators) > 1:
        raise InputError(
            f"{file.name} holds several translations, by {', '.join(translators[:5])}. "
            "Open it as a corpus, or save one translation in a file of its own."
        )
    return replace(texts[0] if len(texts) == 1 else joined(texts), name=file.name)


def _contents_or_refusal(file: File) -> Table | str:
    try:
        return contents_of(file)
    except InputError as error:
        return str(error)


def contents_of(file: File, language: Language | None = None) -> Table:
    if grids.is_table(file):
        return read_table(file, language)
    text = replace(read_document(file.name, file.data, language), private=file.private)
    return Table([text], unsigned=True)


def _described(read: Sequence[tuple[File, Table]], common_work: str, known: Sequence[str] = ()) -> list[Text]:
    """The texts, with what names and folders say of them. A table's own columns say more."""
    read = [(file, contents) for file, contents in read if contents.texts]
    stand_ins = [
        Text(name=file.name, content=contents.texts[0].content) if grids.is_table(file) else contents.texts[0]
        for file, contents in read
    ]
    texts = []
    for (file, contents), proposal in zip(read, naming.propose(stand_ins, common_work, known), strict=True):
        if not grids.is_table(file):
            texts.append(proposal)
            continue
        # Where a table names other translators, a row without one is nobody's, and not the file's.
        named = {metadata.name_key(text.translator) for text in contents.texts if text.translator}
        is_signed_by_name = contents.unsigned and named <= {metadata.name_key(proposal.translator)}
        for text in contents.texts:
            if is_signed_by_name and not text.translator:
                text = replace(
                    text,
                    translator=proposal.translator,
                    work=text.work or proposal.work,
                    part=text.part or proposal.part,
                    year=text.year or proposal.year,
                )
            elif text.translator and not text.work and (text.keys or text.part):
                text = replace(text, work=PurePosixPath(file.name).stem)
            texts.append(text)
    return texts
