"""Invented files in the form of the UN Parallel Corpus, and the obvious way to read them."""

import os
import random
import re
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from xml.sax.saxutils import escape

WORDS = {
    "en": "the of and to in committee report states requests that its session on measures with by for shall",
    "fr": "le de et à la comité rapport états prie que sa séance sur mesures avec par pour général",
}
COVERS = {"en": "Original: {}", "fr": "Original : {}"}
NAMES = {
    "en": {"en": "ENGLISH", "fr": "FRENCH", "es": "SPANISH", "both": "ENGLISH AND FRENCH"},
    "fr": {"en": "anglais", "fr": "français", "es": "espagnol", "both": "anglais/français"},
}
# Of every 60 documents 20 are kept, and 2 of those are French originals, much as in the paper's Table 1.
KINDS = ["en"] * 18 + ["fr"] * 2 + ["none"] * 16 + ["es"] * 8 + ["both"] * 4 + ["differ"] * 2
KINDS += ["no English"] * 5 + ["no links"] * 4 + ["broken"]


def document(language, sentences):
    """Sentences are texts, numbered 1:1, 2:1 and so on, or (id, text, language)."""
    rows = [
        each if isinstance(each, tuple) else (f"{number}:1", each, language)
        for number, each in enumerate(sentences, start=1)
    ]
    body = "".join(
        f'<p id="{name.split(":")[0]}">\n<s id="{name}" lang="{lang}">{escape(text)}</s>\n</p>\n'
        for name, text, lang in rows
    )
    header = "<teiHeader><fileDesc><sourceDesc><p>Original scan</p></sourceDesc></fileDesc></teiHeader>"
    return (
        f'<?xml version="1.0" encoding="utf-8"?>\n<TEI.2>{header}<text><body>\n{body}</body></text></TEI.2>\n'
    )


def links(targets):
    kinds = ["-".join(str(len(side.split())) for side in each.split(";")) for each in targets]
    rows = "".join(
        f'<link type="{kind}" xtargets="{each}" score="0.7"/>\n'
        for kind, each in zip(kinds, targets, strict=True)
    )
    return f'<linkGrp fromDoc="unreliable" toDoc="unreliable">\n{rows}</linkGrp>\n'


def places(root, path, language="fr"):
    return (
        root / language / f"{path}.xml",
        root / "en" / f"{path}.xml",
        root / "links" / f"{language}_en" / f"{path}.lnk",
    )


def write(root, path, foreign, english, linked, language="fr"):
    """None leaves a file out."""
    for place, content in zip(places(root, path, language), (foreign, english, linked), strict=True):
        place.parent.mkdir(parents=True, exist_ok=True)
        if content is not None:
            place.write_text(content, encoding="utf-8")


def generate(root, documents, sentences=160, distinct=600):
    """A French-English tree. Past `distinct` documents the files are hard links, which are quick to make."""
    for number in range(documents):
        if number < distinct:
            write(root, _path(number), *_invent(number, sentences))
            continue
        for old, new in zip(places(root, _path(number % distinct)), places(root, _path(number)), strict=True):
            new.parent.mkdir(parents=True, exist_ok=True)
            if old.exists():
                os.link(old, new)
    return root


def _path(number):
    return f"{1990 + number // 800}/a/c_{number // 80 % 10}/{number // 8 % 10}/add_{number % 8}"


def _invent(number, sentences):
    draw = random.Random(number)
    kind = KINDS[number * 37 % len(KINDS)]
    length = draw.randint(sentences // 2, sentences * 3 // 2) + 4
    texts = {}
    for language, words in WORDS.items():
        lines = [
            " ".join(draw.choices(words.split(), k=draw.randint(8, 44))).capitalize() + "."
            for _ in range(length)
        ]
        original = language if kind == "differ" else kind if kind in NAMES[language] else "en"
        if kind != "none":
            lines[3] = COVERS[language].format(NAMES[language][original])
        rows = [
            (f"{place}:1", line, language if place <= 4 or draw.random() > 0.02 else "es")
            for place, line in enumerate(lines, start=1)
        ]
        texts[language] = document(language, rows)
    shapes = ["{0}:1;{0}:1"] * 17 + ["{0}:1 {1}:1;{0}:1", "{0}:1;", ";{0}:1"]
    linked = links([draw.choice(shapes).format(place, place + 1) for place in range(1, length)])
    return (
        texts["fr"][:-40] if kind == "broken" else texts["fr"],
        None if kind == "no English" else texts["en"],
        None if kind == "no links" else linked,
    )


def derive_plainly(root, out):
    """One process and ElementTree, for trees from `generate`."""
    codes = {name.lower(): code for names in NAMES.values() for code, name in names.items()}

    def read(path):
        sentences = {s.get("id"): s for s in ElementTree.parse(path).iter("s")}
        for sentence in sentences.values():
            if found := re.search("(?:Original|ORIGINAL)(.*)", sentence.text or ""):
                return sentences, {
                    codes[word] for word in re.findall(r"\w+", found[1].lower()) if word in codes
                }
        return sentences, set()

    out.mkdir(parents=True)
    with (
        (out / "fr.txt").open("w", encoding="utf-8") as french_file,
        (out / "en.txt").open("w", encoding="utf-8") as english_file,
        (out / "fr-en.txt").open("w", encoding="utf-8") as labels,
    ):
        for path in sorted(path.relative_to(root / "fr").as_posix() for path in (root / "fr").rglob("*.xml")):
            files = places(Path(root), path.removesuffix(".xml"))
            if not (files[1].exists() and files[2].exists()):
                continue
            try:
                (french, named), (english, also_named) = read(files[0]), read(files[1])
                if named != also_named or named not in ({"en"}, {"fr"}):
                    continue
                found = ElementTree.parse(files[2]).iter("link")
            except ElementTree.ParseError:
                continue
            (original,) = named
            for link in found:
                first, second = link.get("xtargets").split(";")
                if link.get("type") == "1-1" and first in english and second in french:
                    one, other = english[first], french[second]
                    if one.get("lang") == "en" and other.get("lang") == "fr" and one.text and other.text:
                        english_file.write(one.text.strip() + "\n")
                        french_file.write(other.text.strip() + "\n")
                        labels.write(original + "\n")
