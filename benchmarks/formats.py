"""Whether one translation gives one body in every format. Pandoc and Chromium write the files."""

import argparse
import html
import re
import shutil
import subprocess
import tempfile
import textwrap
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.cleaning import CORPORA
from tattr.corpus.readers.documents import decode, read_document, tidy
from tattr.corpus.text import Text

TEXTS = (
    "ibsen/Sharp_Ghosts.txt",
    "outsiders/Maude_MasterAndMan.txt",
    "other_editions/Archer_Ghosts_Heinemann.txt",
    "russian/Hogarth_Childhood.txt",
    "outsiders/KotelianskyMurry_TheBet.txt",
    "homer/Butler_Odyssey.txt",
    "homer/Pope_Iliad.txt",
)
BY_PANDOC = {"docx": "docx", "odt": "odt", "rtf": "rtf", "epub": "epub", "tei": "xml"}
PRINT_STYLES = {
    "pdf, spaced": "p { margin: 0 0 0.8em }",
    "pdf, indented": "p { margin: 0; text-indent: 1.5em; text-align: justify }",
    "pdf, neither": "p { margin: 0 }",
}


def body_words(name: str, data: bytes) -> Counter[str]:
    document = read_document(name, data)
    body = Text(name=name, content=document.content, spans=document.spans).kept()
    return Counter(re.findall(r"[^\W_]+", body.lower()))


def as_html(paragraphs: list[str]) -> str:
    """Prose loses its line ends and indentation, and long words may break."""
    written = []
    for paragraph in paragraphs:
        lines = [html.escape(line.strip()) for line in paragraph.split("\n")]
        is_verse = sum(line[:1].islower() for line in lines) <= len(lines) / 10
        text = ("<br>" if is_verse else " ").join(lines)
        written.append(f"<p>{re.sub(r'(?<=[a-z]{4})(?=(?:ing|tion|ment|ness)s?[ ,.])', '&shy;', text)}</p>")
    head = "<head><meta charset=utf-8><title>A Book</title></head>"
    return f"<html lang=en>{head}<body>{''.join(written)}</body></html>"


def versions(content: str, folder: Path) -> Iterator[tuple[str, str, bytes]]:
    paragraphs = [part for part in re.split(r"\n\s*\n", content) if part.strip()]
    page = as_html(paragraphs)
    lines = [html.unescape(part).replace("\u00ad", "") for part in re.findall("<p>(.*?)</p>", page)]
    yield "unwrapped", "a.txt", "\n".join(lines).replace("<br>", "\n").encode()
    narrow = (
        "\n".join(textwrap.fill(line, 60, break_on_hyphens=False) for line in part.split("<br>"))
        for part in lines
    )
    yield "rewrapped", "a.txt", "\n\n".join(narrow).encode("utf-16")
    yield "html", "a.html", page.encode()
    for writer, suffix in BY_PANDOC.items() if shutil.which("pandoc") else ():
        path = folder / f"a.{suffix}"
        subprocess.run(
            ["pandoc", "-s", "-f", "html", "-t", writer, "-o", path], input=page.encode(), check=True
        )
        yield writer, path.name, path.read_bytes()
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for label, style in PRINT_STYLES.items():
            tab.set_content(page.replace("</head>", f"<style>{style}</style></head>"))
            margin = dict.fromkeys(("top", "bottom", "left", "right"), "2cm")
            yield label, "a.pdf", tab.pdf(format="A5", margin=margin, display_header_footer=True)  # type: ignore[arg-type]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="two short texts")
    rows: dict[str, list[tuple[float, float, int]]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for path in TEXTS[: 2 if parser.parse_args().quick else None]:
            data = (CORPORA / path).read_bytes()
            expected = body_words(path, data)
            for label, name, saved in versions(tidy(decode(data)), Path(folder)):
                began = time.process_time()
                found = body_words(name, saved)
                wrong = (found - expected).total() + (expected - found).total()
                rows.setdefault(label, []).append(
                    (wrong / expected.total(), time.process_time() - began, expected.total())
                )
    print("| Format | Words lost or gained, by text | CPU s per 100,000 words |\n|---|---|--:|")
    for label, results in rows.items():
        shares, seconds, words = zip(*results, strict=True)
        by_text = ", ".join(f"{share:.2%}" for share in shares)
        print(f"| {label} | {by_text} | {sum(seconds) / sum(words) * 1e5:.2f} |")


if __name__ == "__main__":
    main()
