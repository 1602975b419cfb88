# The sample files read best with their markup unbroken.
# ruff: noqa: E501
import io
import re
import zipfile
import zlib

import pytest

from tattr.corpus import limits
from tattr.corpus.loading import read_text
from tattr.corpus.readers.documents import decode, read_document
from tattr.corpus.readers.documents.hyphens import Mender
from tattr.corpus.text import Region, Text
from tattr.errors import InputError
from tests.made_up import read_files

FIRST = "The miller’s wife went down to the café by the weir, and she did not find him there."
SECOND = "It was the first time that he had been late."
BODY = f"{FIRST} {SECOND}"


def body(name, data):
    document = read_document(name, data.encode() if isinstance(data, str) else data)
    return " ".join(Text(name=name, content=document.content, spans=document.spans).kept().split())


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for path, content in members.items():
            archive.writestr(path, content)
    return stream.getvalue()


def docx(content, **parts):
    parts = {"document": f"<w:body>{content}</w:body>", **parts}
    return zipped(
        {f"word/{name}.xml": f"<w:{name} xmlns:w='w'>{xml}</w:{name}>" for name, xml in parts.items()}
    )


def epub(*pages, metadata="", auxiliary=(), **others):
    order = range(len(pages))
    items = "".join(
        f"<item id='p{n}' href='page%20{n}.xhtml' media-type='application/xhtml+xml'/>" for n in order
    )
    spine = "".join(f"<itemref idref='p{n}' linear='{'no' if n in auxiliary else 'yes'}'/>" for n in order)
    return zipped(
        {f"book/page {n}.xhtml": pages[n] for n in reversed(order)}
        | {f"META-INF/{name}.xml": xml for name, xml in others.items()}
        | {
            "META-INF/container.xml": "<container><rootfile full-path='book/index.opf'/></container>",
            "book/index.opf": f"<package>{metadata}<manifest>{items}</manifest><spine>{spine}</spine></package>",
        }
    )


def pdf(*pages, trailer="", rotation=0):
    """Each page is a list of (height on the page, type size, text), or of raw operators."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>"]
    for page in pages:
        drawn = "\n".join(
            line if isinstance(line, str) else "BT 72 {} Td /F {} Tf ({}) Tj ET".format(*line)
            for line in page
        )
        objects.append(f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream")
        resources = f"/Rotate {rotation}/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    written = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{written}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


RUN = "<w:r><w:t>{}</w:t></w:r>".format
RTF_FIRST = FIRST.replace("’", r"\rquote ").replace("é", r"\'e9")
SAME_TEXT = {
    "utf-8.txt": f"\ufeff{FIRST}\r\n\r\n{SECOND}".encode(),
    "utf-16.TXT": f"{FIRST}\r{SECOND}".encode("utf-16"),
    "windows.txt": f"{FIRST}\n{SECOND}".encode("cp1252"),
    "typeset.txt": BODY.replace("fi", "ﬁ").replace("é", "e\u0301").replace("mil", "mil\u00ad").replace("by ", "by\u200b\u00a0"),
    "a.md": f"---\ntitle: The Mill\n---\n# The mill\n\n{FIRST}\n\n![A mill](mill.png)\n\n{SECOND.replace('late', '[late](x.html)')}",
    "a.html": (
        f"<title>No</title><style>p {{}}</style><nav>Home</nav><h2>The mill</h2><p>{FIRST}<sup>1</sup>"
        f"<span class='pagenum'>[9]</span><p>{SECOND}<script>no()</script><div class='footnote'><p>A note.</div>"
    ),
    "misnamed.doc": f"<!DOCTYPE html><html><p>{FIRST}<br>{SECOND}</html>",
    "p4.xml": (
        "<!DOCTYPE TEI.2 SYSTEM 'tei2.dtd' [<!ENTITY apo '&#x2019;'>]><TEI.2><teiHeader>No</teiHeader><text><front><p>No.</p></front>"
        f"<body><head>The mill</head><p>{FIRST.replace('é', '&eacute;').replace('’', '&apo;')}<note>A note.</note></p>"
        f"<p>{SECOND}</p></body><back><p>No.</p></back></text></TEI.2>"
    ),
    "p5.tei": (
        f"<TEI xmlns='http://www.tei-c.org/ns/1.0'><text><body><sp><speaker>Anna</speaker><l>{FIRST}</l><fw>9</fw>"
        "<l>It was the <choice><sic>frist</sic><corr>first</corr></choice> time that he had been la\n<lb break='no'/>te.</l>"
        "</sp></body></text></TEI>"
    ),
    "a.docx": docx(
        f"<w:p><w:pPr><w:pStyle w:val='Titre1'/></w:pPr>{RUN('The mill')}</w:p><w:p>{RUN(FIRST[:6])}{RUN(FIRST[6:])}"
        "<w:r><w:rPr><w:vertAlign w:val='superscript'/></w:rPr><w:t>1</w:t></w:r><w:del><w:r><w:delText>No</w:delText></w:r></w:del>"
        f"<w:r><w:instrText>PAGE</w:instrText></w:r></w:p><w:p><w:ins>{RUN(SECOND)}</w:ins></w:p>",
        styles="<w:style w:styleId='Titre1'><w:name w:val='heading 1'/></w:style>",
        footnotes=f"<w:footnote><w:p>{RUN('A note.')}</w:p></w:footnote>",
        header1=f"<w:p>{RUN('No')}</w:p>",
    ),
    "a.odt": zipped(
        {
            "content.xml": f"<content><body><text><h>The mill</h><p>{FIRST}<note><note-citation>1</note-citation>"
            f"<p>A note.</p></note></p><p>{SECOND.replace(' ', '<s/>', 1)}<annotation>No</annotation></p></text></body></content>"
        }
    ),
    "a.rtf": rf"{{\rtf1\ansi{{\header No}}{RTF_FIRST}{{\footnote A note.}}\line {SECOND}\par}}",
    "a.epub": epub(
        "<section epub:type='titlepage'><p>No.</p></section>",
        f"<head><title/></head><p>{FIRST}<a epub:type='noteref' href='#n'>a</a></p><aside epub:type='footnote'>A note.</aside>",
        f"<p><span epub:type='pagebreak'/>{SECOND}</p>",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", SAME_TEXT)
def test_one_body_in_every_format(name):
    assert body(name, SAME_TEXT[name]) == BODY


@pytest.mark.parametrize("name", ["a.html", "p4.xml", "a.docx", "a.odt", "a.epub"])
def test_notes_are_kept_for_reading(name):
    data = SAME_TEXT[name]
    document = read_document(name, data.encode() if isinstance(data, str) else data)
    assert [document.content[start:end] for start, end, kind in document.spans if kind is Region.NOTE] == [
        "A note."
    ]


def test_wrapped_text_pasted_into_a_word_processor_keeps_its_paragraphs():
    lines = ["He rose [Footnote: A", "custom.] and", "left.", "", "She stayed.", "", "It rained."]
    content = read_document("a.docx", docx("".join(f"<w:p>{RUN(line)}</w:p>" for line in lines))).content
    assert content == "\n".join(lines)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("turn", ["1 0 0 1 0 0", "0 .7 -.7 0 600 0", "-1 0 0 -1 600 800", "0 -.7 .7 0 0 800"])
def test_pdf_loses_its_heads_numbers_notes_and_hyphenation(turn, rotation):
    places = ["weir", "mill", "bridge", "church"]
    pages = [
        [
            f"{turn} cm",
            (760, 10, f"THE MILL {number}"),
            (700, 12, f"went to the {place}, and she looked for him there with the great-"),
            f"BT 72 686 Td /F 12 Tf (est care at the {place},) Tj /F 7 Tf 5 Ts ({number}) Tj 0 Ts /F 12 Tf ( but it was no use) Tj ET",
            (672, 12, f"to stay at the {place} any longer than that, and so she"),
            (100, 9, f"{number} The {place} is gone."),
            (50, 10, f"- {number} -"),
        ]
        for number, place in enumerate(places, 1)
    ]
    expected = (
        "went to the {0}, and she looked for him there with the greatest care at the {0}, but it was no use "
        "to stay at the {0} any longer than that, and so she"
    )
    assert body("a.pdf", pdf(*pages, rotation=rotation)) == " ".join(map(expected.format, places))


def placed(left, bottom, size, text):
    return f"BT {left} {bottom} Td /F {size} Tf ({text}) Tj ET"


def test_each_column_of_a_pdf_loses_its_footnotes():
    left = ["She went down to the weir, and", "then to the mill, and then on"]
    right = ["to the bridge, but he was not", "there, nor at the church."]
    page = []
    for margin, lines in ((72, left), (320, right)):
        page += [placed(margin, 700 - 14 * row, 12, line) for row, line in enumerate(lines)]
        page += [
            placed(margin, 300, 9, f"* A note at {margin}."),
            placed(margin, 290, 9, f"It goes on{'!' * (margin > 99)}"),
        ]
    assert read_document("a.pdf", pdf(page)).kept().split() == " ".join(left + right).split()


@pytest.mark.parametrize(
    ("initial", "rest", "whole"),
    [("T", "he miller", "The miller"), ("A", "fter dark he", "After dark he"), ("A", "miller", "A miller")],
)
def test_a_drop_cap_in_a_pdf_begins_its_line(initial, rest, whole):
    lines = ["came down to the river, and saw that", "he was not a miller while the wheel stood still."]
    page = [
        placed(72, 686, 36, initial),
        placed(98, 700, 12, f"{rest} {lines[0]}"),
        placed(98, 686, 12, lines[1]),
    ]
    assert body("a.pdf", pdf(page)) == " ".join([whole, *lines])


def test_overprinted_text_counts_once_and_repeated_words_twice():
    lines = ["He said that that wheel had had its day,", "and so it was very, very quiet at the mill."]
    page = [
        placed(72 + shift, 700 - 14 * row, 12, line) for shift in (0, 0.4) for row, line in enumerate(lines)
    ]
    page += [
        placed(72, 672, 12, "said the"),
        placed(115, 672, 12, "village"),
        placed(116.5, 672, 12, "village"),
    ]
    assert body("a.pdf", pdf(page)) == " ".join([*lines, "said the village"])


def tei(content):
    return f"<TEI><text><body><p>{content}</p></body></text></TEI>"


def odt(content, styles):
    return zipped(
        {
            "content.xml": f"<c><automatic-styles>{styles}</automatic-styles><body><text>{content}</text></body></c>"
        }
    )


def links(**targets):
    return "<Relationships>{}</Relationships>".format(
        "".join(f"<Relationship Type='http://x/{kind}' Target='{path}'/>" for kind, path in targets.items())
    )


LATE = "He was well-known to be late, they said."
PAGE = f"<p>{LATE}</p>"
AS_SPECIFIED = {
    "picture and field.docx": docx(
        "<w:p>\n <w:r><w:drawing><w:pctWidth>0</w:pctWidth><a:t xmlns:a='a'>No</a:t></w:drawing></w:r>"
        f"<w:r><w:fldChar><w:fldData>PEVuZE5vdGU+</w:fldData></w:fldChar></w:r>{RUN(LATE[:5])}\n {RUN(LATE[5:])}</w:p>"
    ),
    "online.docx": zipped({
        "_rels/.rels": links(officeDocument="/word/document2.xml"),
        "word/_rels/document2.xml.rels": links(styles="styles2.xml"),
        "word/styles2.xml": "<styles><style styleId='X'><rPr><vanish/></rPr></style></styles>",
        "word/document2.xml": f"<document><p><r><rPr><rStyle val='X'/></rPr><t>No</t></r><r><t>{LATE}</t></r></p></document>",
    }),
    "joined.docx": docx(
        f"<w:p><w:pPr><w:framePr w:dropCap='drop'/></w:pPr>{RUN('H')}</w:p><w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>"
        f"{RUN(LATE[1:5])}</w:p><w:bookmarkEnd/><w:p>{RUN(LATE[5:])}</w:p>"
    ),
    "symbols.docx": docx(
        f"<w:p>{RUN('He was well')}<w:r><w:sym w:font='Symbol' w:char='F02D'/></w:r>{RUN('known to be')}"
        f"<w:r><w:sym w:font='Wingdings' w:char='F04A'/><w:sym w:font='Arial' w:char='006C'/></w:r>{RUN('ate, they said.')}</w:p>"
    ),
    "styles.odt": odt(
        "<p style-name='P1'>The mill and all who lived there, by a friend.</p><p>He was <span style-name='T1'>not </span>well-known to be "
        "late,<span style-name='T2'>4</span> they said.</p><section display='none'><p>No.</p></section>",
        "<style name='P1' parent-style-name='Footnote'/><style name='T1'><text-properties display='none'/></style>"
        "<style name='T2'><text-properties text-position='super 58%'/></style>",
    ),
    "tracked.rtf": r"{\rtf1 He was {\deleted n\'e9ver\emdash {\footnote\plain No.}\par}well-known \v not\u8212? \v0 to be \deleted un\plain late, {\revised they} said.}",
    "readings.xml": tei(
        "He <app>\n <rdg>was</rdg>\n <rdg>is</rdg></app> well-known to be <app><rdg>early</rdg><rdgGrp><lem>late</lem></rdgGrp>\n</app>, they said."
    ),
    "choices.xml": tei(
        "He w<choice>\n <sic>o</sic>\n <corr>a</corr>\n</choice>s well-known to be <choice><unclear>late</unclear><unclear>lame</unclear>"
        "</choice>, th<subst>\n <del>a</del> <add>e</add>\n</subst>y said."
    ),
    "breaks.xml": tei(
        "<note>well-known</note>He was well-\n <lb break='no'/>known to be la-\n <lb break='no'/>\n te, th<pc force='weak'>-</pc><lb break='no'/>ey said."
    ),
    "tokens.xml": tei(
        "<w>He</w><w>was</w> <w>well</w>\n<pc join='both'>-</pc>\n<w>known</w><w>to</w><w>be</w>\n<w join='right'>late</w>\n<pc>,</pc>"
        "<w>they</w><w>said</w>\n<pc join='left'>.</pc>"
    ),
    "auxiliary.epub": epub(PAGE, f"<p>{BODY}</p>", auxiliary=[1]),
    "all auxiliary.epub": epub(PAGE, auxiliary=[0]),
    "front.epub": epub(f"<body epub:type='frontmatter'><p>{BODY}</p></body>", f"<section role='doc-introduction'><p>{BODY}</p></section>", PAGE),
    "prologue.epub": epub(f"<body epub:type='frontmatter'><section epub:type='prologue'>{PAGE}</section></body>"),
    "the author's introduction.epub": epub(f"<body epub:type='bodymatter'><section epub:type='introduction'>{PAGE}</section></body>"),
    "guide.epub": epub("<p>It was found in an attic.</p>", PAGE, metadata="<guide><reference type='preface' href='page%200.xhtml'/></guide>"),
    "one file.epub": epub(PAGE, metadata="<guide><reference type='toc' href='page%200.xhtml'/></guide>"),
    "film.srt": "1\r\n00:00:01,200 --> 00:00:03,900\r\n{\\an8}- He was <i>well-known</i>\r\nto be\r\n2\r\n00:00:04,000 --> 00:00:05,000 X1:9\r\nlate, they said.\r\n",
    "film.vtt": (
        "WEBVTT - The mill\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nfirst cue\n00:01.200 --> 00:03.900 line:0\n<v Anna Weir>He was "
        "<00:02.000>well-known\n\nNOTE Check this.\n\nsecond\n01:00:04.000 --> 01:00:05.000\nto be&nbsp;<c.loud>late</c>, they said.\n"
    ),
    "tagged.txt": '<title>The Mill</title>\n<s id="1">He was <i>well</i>&#45;known</s><s id=2>to be<br/>late&comma; they said.</s>',
}  # fmt: skip


@pytest.mark.parametrize("name", AS_SPECIFIED)
def test_markup_means_what_its_format_says(name):
    assert body(name, AS_SPECIFIED[name]) == LATE


def test_each_document_of_a_tei_corpus_is_a_text():
    header = "<teiHeader><fileDesc><titleStmt><title>{}</title>{}</titleStmt></fileDesc></teiHeader>".format
    credit = "<editor role='translator'>{}</editor>".format
    data = (
        f"<teiCorpus xmlns='http://www.tei-c.org/ns/1.0'>{header('Tales', credit('John Ford'))}"
        f"<TEI>{header('The Mill', '')}<text><p>{FIRST}</p></text></TEI>"
        f"<TEI>{header('The Weir', credit('Mary Brook'))}<text><p>{SECOND}</p></text></TEI></teiCorpus>"
    ).encode()
    texts = read_files([("tales.xml", data)], name="tales").texts
    assert [(text.translator, text.work, text.kept()) for text in texts] == [
        ("John Ford", "The Mill", FIRST),
        ("Mary Brook", "The Weir", SECOND),
    ]
    with pytest.raises(InputError, match="several translations"):
        read_text("tales.xml", data)


def test_subtitles_are_all_dialogue():
    lines = ["Preface.", "THE END!", "Chapter 1.", "Anna."]
    cues = "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{line}\n\n" for n, line in enumerate(lines))
    assert body("a.srt", cues) == " ".join(lines)


def test_plain_text_keeps_what_only_looks_like_markup():
    text = "He paid <the> miller 3 < 5 pence for corn, salt, &c; and went > home &notably late."
    assert body("a.txt", text) == text


def test_a_stray_byte_leaves_the_rest_of_utf8_alone():
    text = "“It’s late,” she said—at the caf"
    assert decode(text.encode() + b"\xe9.") == f"{text}é."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Мельник спустился к реке на рассвете и увидел, что колесо остановилось. ", "cp1251"),
        ("磨坊主在黎明时分来到河边，看见水车已经停了。他叫他的妻子，可是她没有听见。", "gb18030"),
        ("粉屋は夜明けに川へ下りて、水車が止まっているのを見た。", "shift_jis"),
    ],
)
def test_other_encodings_are_not_taken_for_damaged_utf8(text, encoding):
    assert decode((text * 5).encode(encoding)) == text * 5


@pytest.mark.parametrize(
    ("broken", "elsewhere", "whole"),
    [
        ("exam-\nple", "", "example"),
        ("well-\nknown", "well-known", "well-known"),
        ("mill-\nstream", "mill stream", "mill-stream"),
        ("some-\nthing", "some thing something", "something"),
        ("Anglo-\nSaxon", "", "Anglo-Saxon"),
        ("so--\nwell", "", "so--\nwell"),
    ],
)
def test_broken_words(broken, elsewhere, whole):
    assert Mender(f"{broken} {elsewhere}").mend(broken) == whole


@pytest.mark.parametrize(
    ("name", "data", "year"),
    [
        ("a.txt", f"Title: The Mill\nAuthor: Anna Weir\nTranslator: John Ford\n\nCHAPTER I\n\n{BODY}".encode(), None),
        (
            "a.txt",
            "Title: The Mill\n\nAuthor: Anna Weir\n\n*** START OF THE PROJECT GUTENBERG EBOOK ***\n\nTHE MILL\n\n"
            f"TRANSLATED FROM THE DANISH BY\n\nJOHN FORD, M.A.\n\nWEIR & CO.\n\n1901\n\nCHAPTER I\n\n{BODY}".encode(),
            1901,
        ),
        (
            "a.xml",
            "<TEI><teiHeader><titleStmt><title>The Mill</title><author>Anna Weir</author><editor role='translator'>John Ford"
            f"</editor></titleStmt><sourceDesc><date>1901</date></sourceDesc></teiHeader><text><p>{BODY}</p></text></TEI>".encode(),
            1901,
        ),
        (
            "a.epub",
            epub(
                f"<p>{BODY}</p>",
                metadata="<title>The Mill</title><creator id='t'>John Ford</creator><creator>Anna Weir</creator>"
                "<meta refines='#t' property='role'>trl</meta>",
            ),
            None,
        ),
    ],
    ids=["fields", "title page", "tei", "epub"],
)  # fmt: skip
def test_the_header_proposes_metadata(name, data, year):
    found = read_document(name, data)
    assert (found.translator, found.work, found.author, found.year) == (
        "John Ford",
        "The Mill",
        "Anna Weir",
        year,
    )


def tei_with(declarations, reference):
    return f"<!DOCTYPE TEI [{declarations}]><TEI><text><p>{BODY} {reference}</p></text></TEI>".encode()


NESTED = "<!ENTITY e0 'ha'>" + "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(9))
LOCK = f"/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -1/O({'o' * 32})/U({'u' * 32})>>"
REFUSED = {
    "preface.xhtml": (f"<body epub:type='frontmatter'><h2>Preface</h2><p>{BODY}</p></body>".encode(), "only front matter"),
    "notes.xhtml": (f"<h2>Notes</h2><ol><li epub:type='endnote'>{BODY}</li></ol>".encode(), "only front matter, notes"),
    "empty.txt": (b"", "empty"),
    "blank.docx": (docx("<w:p/>"), "empty"),
    "licence.txt": (b"Terms.\n*** START OF THE PROJECT GUTENBERG EBOOK ***\n*** END OF THE PROJECT GUTENBERG", "empty"),
    "picture.txt": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "binary"),
    "scan.pdf": (pdf([], []), "scanned"),
    "locked.pdf": (pdf([(700, 12, SECOND)], trailer=LOCK), "encrypted"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "locked.epub": (epub(BODY, encryption="<e><CipherReference URI='book/page%200.xhtml'/></e>"), "encrypted"),
    "locked.odt": (zipped({"content.xml": "?", "META-INF/manifest.xml": "<m><encryption-data/></m>"}), "encrypted"),
    "old.doc": (b"\xd0\xcf\x11\xe0" + bytes(600), "save it as DOCX"),
    "cut.pdf": (pdf([(700, 12, SECOND)])[:-40], "cut short"),
    "cut.docx": (SAME_TEXT["a.docx"][:-40], "cut short"),
    "cut.rtf": (SAME_TEXT["a.rtf"][:-9].encode(), "cut short"),
    "cut.xml": (SAME_TEXT["p5.tei"][:-9].encode(), "cut short"),
    "cut.html": (f"<html><head></head><body><p>{BODY}".encode(), "cut short"),
    "solid.txt": (b"a" * 1_000_000, "without a space"),
    "endless.txt": (b"and the " * 125_000, "without a full stop"),
    "lines.txt": (b"a.\n" * (limits.MAX_LINES + 1), "lines, and the limit"),
    "nested.xml": (tei_with(NESTED, "&e9;"), "entities"),
    "other.xml": (b"<recipe>Take the flour.</recipe>", "not TEI"),
    "other.docx": (zipped({"a.txt": BODY}), "no DOCX"),
    "bzip.docx": (zipped({"word/document.xml": "<a/>"}, zipfile.ZIP_BZIP2), "unusual method"),
}  # fmt: skip


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_name_the_file_and_the_cause(name):
    data, cause = REFUSED[name]
    with pytest.raises(InputError, match=f"^{re.escape(name)}.*{cause}"):
        read_document(name, data)


def test_xml_opens_no_other_file(tmp_path):
    other = tmp_path / "other.dtd"
    other.write_text("<!ENTITY word 'fetched'>")
    with pytest.raises(InputError, match="entities"):
        read_document("a.xml", tei_with(f"<!ENTITY word SYSTEM '{other.as_uri()}'>", "&word;"))
    assert body("a.xml", f"<!DOCTYPE TEI SYSTEM '{other.as_uri()}'><TEI><p>{BODY} &word;</p></TEI>") == BODY


def test_limits_on_size():
    too_much = bytes(limits.MAX_FILE_BYTES + 1)
    packed = b"%PDF-1.4 1 0 obj<<>>stream\n" + zlib.compress(too_much, 1) + b"endstream %%EOF"
    for name, data in {
        "a.txt": too_much,
        "a.docx": zipped({"word/document.xml": too_much}),
        "a.pdf": packed,
    }.items():
        with pytest.raises(InputError, match="the limit is 50 MB"):
            read_document(name, data)
    with pytest.raises(InputError, match="tags, and the limit"):
        read_document("a.html", b"<i>" * (limits.MAX_TAGS + 1))


def test_a_member_that_understates_its_size_is_not_unpacked():
    archive = limits.open_zip("a.zip", zipped({"a.txt": bytes(1_000_000)}))
    member = archive.getinfo("a.txt")
    member.file_size = 10
    with pytest.raises(InputError, match="damaged"):
        limits.read_member("a.txt", archive, member)


def test_real_files_agree_across_formats(corpora):
    def read(path):
        return body(path, (corpora / path).read_bytes()).split()

    assert read("formats/Carroll_AliceExcerpt.pdf") == read("formats/Carroll_AliceExcerpt.docx")
    assert len(read("formats/Pope_Iliad_PGTEI.xml")) == pytest.approx(
        len(read("homer/Pope_Iliad.txt")), rel=0.01
    )
    for path in ("formats/Carroll_Alice.epub", "formats/GosseArcher_HeddaGabler.html"):
        assert not {"Gutenberg", "Copyright,", "Ibsen"} & set(read(path))


def test_english_with_a_few_windows_characters_is_not_taken_for_another_encoding(corpora):
    for path in (corpora / "quixote").glob("*_p1_*.txt"):
        data = path.read_bytes()
        assert decode(data) in (data.decode("utf-8-sig", "replace"), data.decode("cp1252", "replace")), (
            path.name
        )
