"""The feature sets. One entry here makes a set appear on every page and in every command."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from tattr.annotation.tokens import Depth, Tokens
from tattr.errors import InputError
from tattr.features.markers import Markers, default_markers
from tattr.features.occurrences import Occurrences
from tattr.features.sets import words
from tattr.features.sets.characters import character_ngrams
from tattr.features.sets.cohesion import marker_occurrences
from tattr.features.sets.document import document_measures, marker_functions
from tattr.features.sets.habits import habit_occurrences
from tattr.features.sets.motifs import network_motifs
from tattr.features.sets.syntax import syntactic_ngrams
from tattr.features.sets.tags import pos_ngrams
from tattr.features.sets.translationese import function_words, tag_ngrams

DEFAULT_FEATURES = "style"


@dataclass(frozen=True, kw_only=True)
class MarkerRule:
    """Which cohesive markers to count, and whether only where they work as markers."""

    markers: Markers | None = None
    in_use: bool = True


class Notation(Enum):
    """How a set writes its features' names, which says how to put them in plain words."""

    TOKENS = auto()
    """Words, marks and parts of speech, with spaces between."""
    PHRASE = auto()
    """Words with the marks set against them, as in print."""
    TREE = auto()
    LETTERS = auto()
    PLAIN = auto()
    """Readable as they are."""


@dataclass(frozen=True)
class FeatureSet:
    title: str
    description: str
    find: Callable[..., Occurrences]
    """From a token table, and if `uses_markers` a marker list, to its occurrences."""
    depth: Depth = Depth.WORDS
    commonest: int = 1000
    """How many of its commonest features a controlled model uses."""
    by_frequency_alone: bool = False
    """The set is its commonest features, under either protocol."""
    uses_markers: bool = False
    notation: Notation = Notation.TOKENS
    lists: tuple[str, ...] = ()
    """The files of word lists, besides markers, without which a language has none of these features."""

    def needs(self, rule: MarkerRule) -> list[str]:
        """What a language must have, as `Language.has` names it."""
        topics = list(self.lists)
        if self.uses_markers and rule.markers is None:
            topics.append("markers")
        if self.depth_under(rule) > Depth.WORDS:
            topics.append("tagger")
        return topics

    def occurrences(self, tokens: Tokens, rule: MarkerRule) -> Occurrences:
        tokens.language.require(*self.needs(rule))
        if self.uses_markers:
            return self.find(tokens, rule.markers or default_markers(tokens.language), in_use=rule.in_use)
        return self.find(tokens)

    def depth_under(self, rule: MarkerRule) -> Depth:
        return Depth.TAGS if self.uses_markers and rule.in_use else self.depth


_RUNS = {1: "", 2: "pairs", 3: "triples"}

PAPER_SETS = {
    "word1": FeatureSet("Words", "Single words, such as “quoth”.", partial(words.word_ngrams, n=1)),
    **{
        f"word{n}": FeatureSet(
            f"Word {_RUNS[n]}", f"Runs such as “{example}”.", partial(words.word_ngrams, n=n)
        )
        for n, example in ((2, "in short"), (3, "by no means"))
    },
    "punct1": FeatureSet("Punctuation marks", "Single marks.", partial(words.punctuation_ngrams, n=1)),
    **{
        f"punct{n}": FeatureSet(
            f"Punctuation {_RUNS[n]}",
            "Runs of marks and words, whatever the words are.",
            partial(words.punctuation_ngrams, n=n),
        )
        for n in (2, 3)
    },
    **{
        f"pos{n}": FeatureSet(
            f"Word-class {_RUNS[n]}",
            "Runs of parts of speech, such as an adverb before a verb.",
            partial(pos_ngrams, n=n, punctuation=False),
            Depth.TAGS,
        )
        for n in (2, 3)
    },
    **{
        f"pos-punct{n}": FeatureSet(
            f"Word-class {_RUNS[n]} with punctuation",
            "Runs of parts of speech and punctuation marks.",
            partial(pos_ngrams, n=n, punctuation=True),
            Depth.TAGS,
        )
        for n in (2, 3)
    },
    "cohesive": FeatureSet(
        "Cohesive markers",
        "Linking words, such as “however” and “in short”.",
        partial(marker_occurrences, punctuation=False),
        uses_markers=True,
    ),
    "cohesive-punct": FeatureSet(
        "Cohesive markers with punctuation",
        "Linking words with the marks on either side, such as “; and,”.",
        partial(marker_occurrences, punctuation=True),
        uses_markers=True,
        notation=Notation.PHRASE,
    ),
    **{
        f"syntactic{n}": FeatureSet(
            f"Syntactic {_RUNS[n]}",
            "Words joined by grammar, however far apart they stand.",
            partial(syntactic_ngrams, n=n),
            Depth.PARSE,
            notation=Notation.TREE,
        )
        for n in (2, 3)
    },
}

FEATURE_SETS = {
    "style": FeatureSet(
        "Style", "Common words and punctuation marks, singly and in pairs.", words.style, commonest=2000
    ),
    **PAPER_SETS,
    "frequent-words": FeatureSet(
        "Most frequent words",
        "The commonest words, as in stylo.",
        words.frequent_words,
        commonest=300,
        by_frequency_alone=True,
    ),
    "function-words": FeatureSet(
        "Function words",
        "Words of grammar and not of topic, such as “which”, “therefore” and “in order to”.",
        function_words,
        by_frequency_alone=True,
        lists=("words",),
    ),
    **{
        f"top-pos{n}": FeatureSet(
            f"Top 400 tag {_RUNS[n]}",
            "The commonest runs of fine parts of speech, such as a modal verb before a verb.",
            partial(tag_ngrams, n=n),
            Depth.TAGS,
            commonest=400,
            by_frequency_alone=True,
        )
        for n in (2, 3)
    },
    **{
        f"char{n}": FeatureSet(
            f"Runs of {n} characters",
            f"Letters, marks and spaces, such as “{example}”, where _ is a space.",
            partial(character_ngrams, n=n),
            commonest=2000,
            notation=Notation.LETTERS,
        )
        for n, example in ((3, "th_"), (4, "ing,"))
    },
    "document": FeatureSet(
        "Document measures",
        "The length of words and sentences, variety of vocabulary, and shares of word classes.",
        document_measures,
        Depth.TAGS,
        notation=Notation.PLAIN,
    ),
    "marker-functions": FeatureSet(
        "Marker functions",
        "Linking words by what they do, such as adding or contrasting.",
        marker_functions,
        uses_markers=True,
        notation=Notation.PLAIN,
    ),
    "habits": FeatureSet(
        "Baker’s measures",
        "Sentence length, variety of vocabulary, contractions, and how speech is reported.",
        habit_occurrences,
        notation=Notation.PLAIN,
    ),
    "motifs": FeatureSet(
        "Network motifs",
        "The 13 ways in which three words follow one another within 100 words; A→B means “A, then B”.",
        network_motifs,
        notation=Notation.PLAIN,
    ),
}


def set_names(features: str) -> tuple[str, ...]:
    """The sets in a choice of features, which is one name or several joined by "+"."""
    names = tuple(dict.fromkeys(name.strip().lower() for name in features.split("+")))
    for name in names:
        if name not in FEATURE_SETS:
            raise InputError(f"There is no feature set “{name}”. Choose from: {', '.join(FEATURE_SETS)}.")
    return names


def title_of(features: str) -> str:
    return " + ".join(FEATURE_SETS[name].title for name in set_names(features))
