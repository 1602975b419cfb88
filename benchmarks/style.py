"""Balanced accuracy of the default model, and of a simple baseline, on the tasks of docs/method.md."""

from dataclasses import replace

from tattr.analysis.accuracy import evaluate
from tattr.corpus.loading import open_corpus, read_upload
from tattr.datasets.protocol import CONTROLLED
from tattr.runtime.places import mirror


def edition(path):
    return read_upload([("Sharp_A Doll's House.txt", (mirror() / path).read_bytes())], name=path).corpus


def tasks():
    for words in (1000, 250, 100):
        yield f"Don Quixote, {words:,} words", "quixote", None, words
    yield "Ghosts", "ghosts", None, None
    yield "Ghosts → six plays", "ghosts", open_corpus("six-plays"), None
    yield "Six plays → Ghosts", "six-plays", open_corpus("ghosts"), None
    yield "Thirteen plays, one work out", "ibsen-more", None, None
    yield "Homer, one epic out", "homer", None, None
    yield "Garnett and Hogarth, one work out", "russian", None, None
    yield "The Gospels, one book out", "gospels", None, None
    if mirror():
        yield (
            "Eight plays → A Doll's House, Gutenberg",
            "ibsen",
            edition("ibsen_more/Sharp_DollsHouse.txt"),
            None,
        )
        other = edition("other_editions/Sharp_DollsHouse_SE.txt")
        yield "Eight plays → A Doll's House, Standard Ebooks", "ibsen", other, None


def main():
    print(
        "| Task | Samples | Default model | 95% interval | 1,000 frequent words, `lr` |\n|---|--:|--:|--:|--:|"
    )
    for title, name, test, words in tasks():
        corpus, protocol = open_corpus(name), replace(CONTROLLED, words=words)
        ours, plain = evaluate(corpus, protocol, test=test), evaluate(corpus, protocol, "word1", "lr", test)
        figures = f"{100 * ours.accuracy:.1f} | {100 * ours.low:.1f}–{100 * ours.high:.1f} | {100 * plain.accuracy:.1f}"
        print(f"| {title} | {ours.samples:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
