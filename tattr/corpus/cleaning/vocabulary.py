"""The words by which books in a language name their parts: its cleaning.toml, added to the generic one."""

import re
from functools import cache

from tattr.corpus.cleaning.letters import LOWER, UPPER
from tattr.languages import Language
from tattr.languages.identity import UNDETERMINED
from tattr.languages.scripts import UNSPACED, combining_marks

ANY_LANGUAGE = UNDETERMINED.data("cleaning")
ROMAN_VALUES: dict[str, int] = ANY_LANGUAGE["roman_numerals"]
ROMAN = f"[{''.join(ROMAN_VALUES)}]"

# Where two of these fit a heading, the first counts.
_NAMED_KINDS = ("body", "contents", "cast", "argument", "preface", "notes", "back", "end")
_LAST = 999


@cache
def listed(language: Language, key: str) -> tuple[str, ...]:
    """Empty if neither file has the key, so a language may leave out any list."""
    lists = (table.get(key, []) for table in (language.data("cleaning"), ANY_LANGUAGE))
    items = (item for each in lists for item in (each.split() if isinstance(each, str) else each))
    return tuple(dict.fromkeys(items))


def any_of(language: Language, key: str) -> str:
    """A list as a regular expression. An empty list matches nothing."""
    return f"(?:{'|'.join(listed(language, key)) or '(?!)'})"


class Vocabulary:
    """The lists that cleaning reads, compiled."""

    def __init__(self, language: Language) -> None:
        def words(key: str) -> frozenset[str]:
            return frozenset(listed(language, key))

        def pattern(template: str, flags: int = re.I) -> re.Pattern[str]:
            """With each <key> standing for any item of that list."""
            return re.compile(
                re.sub(r"(?<!\?P)<(\w+)>", lambda key: any_of(language, key[1]), template), flags
            )

        self.small_words = words("small_words")
        self.narrative_words = words("narrative_words")
        self.chapters = words("chapters")
        self.volumes = words("volumes")
        self.numeral_lookalikes = words("numeral_lookalikes")
        self.title_opener = pattern(r"<title_openers>\b")
        self.imprint = pattern("<imprint>")
        self.credit = pattern(r"\b<credits>\s<by>\b")
        self.sentence_opener = pattern("<sentence_openers> ")

        values = dict.fromkeys(words("last"), _LAST)
        for key, first, step in (
            ("cardinals", 1, 1),
            ("ordinals", 1, 1),
            ("tens", 20, 10),
            ("ordinal_tens", 20, 10),
            ("hundreds", 100, 100),
        ):
            values |= {word: first + step * at for at, word in enumerate(listed(language, key))}
        # The greater first, since "sixty" begins with "six".
        number_words = sorted(values, key=lambda word: (values[word], len(word)), reverse=True)
        self.number_word = pattern("|".join(f"({word})" for word in number_words) or "(?!)")
        self.value_of_group = {group: values[word] for group, word in enumerate(number_words, start=1)}
        in_figures = rf"\d{{1,3}}|{ROMAN}{{1,9}}"
        in_words = f"(?:{'|'.join(number_words) or '(?!)'})"
        numeral = rf"(?P<number>{in_figures}|{in_words}(?:<number_joints>{in_words}){{0,3}})"
        number = rf"{numeral}(?![\w'’])"
        division, article = "(?P<division><divisions>)", "(?:<articles> )?"
        self.division_first = pattern(rf"{division}\.? {article}{number}(?P<rest>.*)")
        self.number_first = pattern(rf"{article}(?=[^\W\d]{{4}}){number} {division}\b(?P<rest>.*)")
        self.prefix_first = pattern(rf"<ordinal_prefixes> ?{numeral} ?{division}\b(?P<rest>.*)")
        self.number_alone = re.compile(
            rf"(?P<division>)(?P<number>{in_figures})(?P<rest>\.?|(?:[.:] | ?[—–]| ?--| - ).+)"
        )
        self.division_title = pattern(rf"(?:{article}\w+ )?<divisions>\b")
        self.named_heading = pattern("|".join(f"(?P<{kind}><{kind}_headings>)" for kind in _NAMED_KINDS))

        self.knows_editors = bool(listed(language, "editor_signs"))
        self.edition_sign = pattern(r"\b<edition_signs>(?!\w)")
        self.editor_sign = pattern(r"\b(?:<edition_signs>|<editor_signs>|1[4-9]\d\d)(?!\w)")
        self.unsigned_heading = pattern("<unsigned_headings>")
        self.author_line = pattern(r"(?m)^[ \t]*+(?:<author_fields> ?:|<by>) (?P<name>[^\n,(]{3,50})")
        self.closing_title = pattern(r"[_# ]*(?:<notes_headings>|<back_headings>)\b")
        self.scanner_stamp = pattern("<scanner_stamps>")

        self.note_opener = pattern(r"[_\s]{0,3}<note_openers>")
        self.note_sign = pattern("<note_signs>")
        self.numbered_note = pattern(r"[\[{(]?\d+[\]}).\s]|<note_references> ?\d")
        self.picture = pattern(r"\[<picture_labels>", re.NOFLAG)
        self.note_start = pattern(
            r"(?:<footnote_labels> (?P<labelled>\w{1,3}):|[\[{(]\^?(\d{1,4}|[A-H]|\*{1,3})[\]})]:?"
            r"|(?P<plain>\d{1,3})|([⁰¹²³⁴-⁹]+))(?=\s|$)",
            re.NOFLAG,
        )
        self.bracketed_mark = pattern(
            r"[\[{](?:(?:<page_marks>\.? ?)?\d{1,4}[a-z]?|[Pp]g\.? [ivxlc]+|\^\w{1,9}|[*†‡]+|[B-H])[\]}]",
            re.NOFLAG,
        )

        self.crowds = words("crowds")
        self.never_speakers = words("never_speakers")
        self.movement = pattern("<movements>")
        title = r"(?i:<courtesy_titles>)\.(?=[\s_]*+[^\W\d_])"
        letter = rf"[^\W_]|[{combining_marks()}]"
        # As in "1. Hexe." on a line of its own.
        numbered = r"\d\.(?=[ ]\w+[.:]?[ ]*\n)|\d<ordinal_endings>?\b"
        name_word = rf"(?>{title}|[^\W\d_](?:{letter}|['’-](?=\w))*+|{numbered}|&)"
        spaced_name = rf"{name_word}(?:(?:,?[ ]{{1,2}}|(?<=\.)[\s_]*+){name_word}){{0,6}}+"
        name = rf"(?=[{UNSPACED}])[\w·・]{{1,12}}+|(?![{UNSPACED}]){spaced_name}"
        self.speaker_label = pattern(
            rf"""[_*]{{0,2}} (?P<name>{name}) [_*]{{0,2}}
              (?: ,?\s*+ (?P<direction> _? (?: [(（][^()（）]{{1,600}}[)）] | \[[^\[\]]{{1,600}}\] ) _? ) )?
              (?: (?P<stop> [ ]? (?:\.(?!\.)|:|：(?![「“『])) [_*]{{0,2}} )
                | (?= [^\S\n]*+ (?:\n|$) )
                | (?(direction) | (?P<dash> [ ]?(?:—|--) | \t | (?<=[{UNSPACED}])(?:[ \u3000]+|(?=「)) )) )""",
            re.VERBOSE,
        )
        self.mistyped_label = pattern(
            r"(?P<name>(?:(?i:<courtesy_titles>)\.? )?\w+)[,;]?(?P<direction>)"
            rf"(?=\s(?:[{UPPER}][{LOWER}]|<numeral_lookalikes>\b))",
            re.NOFLAG,
        )


vocabulary_of = cache(Vocabulary)
