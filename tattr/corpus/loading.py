"""The ways in: a name, a path or uploaded files become a corpus."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tattr import progress
from tattr.cache import cached
from tattr.corpus import archives, catalog, metadata, naming
from tattr.corpus.archives import File
from tattr.corpus.text import Corpus, Text
from tattr.errors import InputError


def open_corpus(name_or_path: str) -> Corpus:
    """A catalog corpus, a folder, a zip, a table or a single file. Write `./homer` for a folder so named."""
    if name_or_path in catalog.entries():
        return catalog.open_entry(name_or_path)
    path = Path(name_or_path).expanduser()
    if name_or_path and path.is_dir():
        found = archives.read_folder(path)
        return _checked(_read(tuple(found.files), path.resolve().name), found.refused)
    if not path.is_file():
        raise InputError(
            f"There is no file, folder or catalog corpus called {name_or_path}. "
            f"The catalog has {', '.join(catalog.entries())}."
        )
    return _checked(_read((archives.read_path(path, path.name),), path.name.partition(".")[0]))


def read_files(files: Sequence[tuple[str, bytes]], *, name: str, private: bool = False) -> Corpus:
    """Documents, tables and archives as one corpus. Files that can't be read are listed in `refused`."""
    return _checked(_read(tuple(File(file_name, data, private) for file_name, data in files), name))


def read_text(name: str, data: bytes, *, private: bool = False) -> Text:
    """One file as one text."""
    return naming.propose([_document(File(name, data, private))], "")[0]


def _checked(corpus: Corpus, refused: Sequence[str] = ()) -> Corpus:
    if refused:
        corpus = replace(corpus, refused=(*refused, *corpus.refused))
    if not corpus.texts:
        raise InputError(
            "\n".join(corpus.refused[:10])
            or f"{corpus.name} has no texts in it. Add text files, a table or a zip."
        )
    return corpus


@cached()
def _read(files: tuple[File, ...], name: str) -> Corpus:
    found = archives.unpack(files)
    texts, refused = [], found.refused
    for file in progress.track(found.files, "Reading the files", len(found.files)):
        try:
            texts.append(_document(file))
        except InputError as error:
            refused.append(str(error))
    corpus = Corpus(name=name, texts=metadata.unify(naming.propose(texts, name)), refused=tuple(refused))
    _ = corpus.cache_key  # computed now, it is stored with the corpus
    return corpus


def _document(file: File) -> Text:
    from tattr.corpus.documents import read_document

    document = read_document(file.name, file.data)
    return Text(
        name=file.name,
        content=document.content,
        spans=document.spans,
        translator=document.translator,
        work=document.work,
        author=document.author,
        year=document.year,
        private=file.private,
    )
