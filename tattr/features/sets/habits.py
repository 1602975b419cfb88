"""Habits of the kind that Baker (2000) counted: sentences, vocabulary, reported speech and contractions.

They need no tagger, and ignore quote marks, which one edition has and another lacks.
"""

from functools import partial

import numpy as np
import pandas as pd

from tattr.annotation.tokens import Tokens
from tattr.arrays import Bools, Ints
from tattr.features.occurrences import Occurrences
from tattr.languages import Language

WINDOW = 500
"""The words that the type/token ratio is taken over, as in Covington, Potter and Snodgrass (2014)."""

SENTENCE = "sentence"
FRESH_WORD = f"word unused in the last {WINDOW}"
CONTRACTION = "contraction"
REPORT = "reporting verb"
VERB_FIRST = "reporting verb before the speaker"
SPEAKER_FIRST = "reporting verb after the speaker"


def reporting_verbs(language: Language) -> dict[str, str]:
    """Each verb's forms, and the name of its feature."""
    return {forms: f"“{forms.split()[0]}” reporting speech" for forms in language.data("habits")["verbs"]}


def habit_occurrences(tokens: Tokens) -> Occurrences:
    """A language without habits.toml has only sentences and vocabulary."""
    found = sentences_and_vocabulary(tokens)
    finders = {"contractions": _contractions, "verbs": _reported_speech, "conjunction": _optional_conjunction}
    for measure, find in finders.items():
        if measure in tokens.language.data("habits")["meanings"]:
            found |= find(tokens)
    return named(found)


def named(positions: dict[str, Ints]) -> Occurrences:
    """Occurrences of one token each, from each feature's positions."""
    feature = np.repeat(np.arange(len(positions), dtype=np.int32), list(map(len, positions.values())))
    joined = np.concatenate(list(positions.values()), dtype=np.int32)
    return Occurrences(feature, joined[:, None], pd.Index(list(positions), dtype="str"))


def sentences_and_vocabulary(tokens: Tokens) -> dict[str, Ints]:
    """Each sentence's first word, and the words that are new to their window."""
    words = np.flatnonzero(tokens.is_word)
    return {
        SENTENCE: words[np.diff(tokens.sentence[words], prepend=-1) > 0],
        FRESH_WORD: words[_since_last_use(tokens, words) > WINDOW],
    }


def moving_types(tokens: Tokens, window: int = WINDOW) -> Ints:
    """For each token, the distinct words in the window that it is the middle of; 0 where there is none."""
    words = np.flatnonzero(tokens.is_word)
    place, text = np.arange(len(words)), tokens.text[words]
    # A word adds one to each window that holds it and not its last use. Windows go by where they start.
    first = np.maximum(place + 1 - np.minimum(_since_last_use(tokens, words), window), 0)
    types = np.cumsum(np.bincount(first, minlength=len(words))) - place
    starts = np.flatnonzero(text[: max(len(words) - window + 1, 0)] == text[window - 1 :])
    result = np.zeros(len(tokens), dtype=np.int32)
    result[words[starts + window // 2]] = types[starts]
    return result


def _since_last_use(tokens: Tokens, words: Ints) -> Ints:
    """For each word, how many words ago its text last used it; a large number if never."""
    codes, text = tokens.word.codes[words], tokens.text[words]
    order = np.argsort(codes.astype(np.min_scalar_type(len(tokens.word.values))), kind="stable")
    again = (np.diff(codes[order]) == 0) & (np.diff(text[order]) == 0)
    gaps = np.full(len(words), np.iinfo(np.int32).max, dtype=np.int64)
    gaps[order[1:][again]] = np.diff(order)[again]
    return gaps


class _Context:
    """Questions about the tokens near some chosen ones, with quote marks left out."""

    def __init__(self, tokens: Tokens, forms: str) -> None:
        self._tokens, self._lists = tokens, tokens.language.data("habits")
        self._lower = tokens.lower.mapped(lambda form: form.replace("’", "'"))
        if self._lists["verbs_end_words"]:
            self._lower = self._lower.mapped(
                partial(_ending_among, forms.split(), self._lists["not_verbs"].split())
            )
        passed_over = f"{self._lists['quote_marks']} {self._lists['asides']}"
        self._kept = np.flatnonzero(~self._lower.among(*passed_over.split()))
        self._places = np.flatnonzero(self._lower.among(*forms.split())[self._kept])

    def at(self, offset: int | Ints) -> Ints:
        return self._kept.take(self._places + offset, mode="clip")

    def is_in(self, offset: int | Ints, *lists: str) -> Bools:
        return self.is_one_of(offset, " ".join(self._lists[name] for name in lists))

    def is_one_of(self, offset: int | Ints, forms: str) -> Bools:
        return self.is_word(offset) & self._lower.take(self.at(offset)).among(*forms.split())

    def is_word(self, offset: int | Ints) -> Bools:
        """False for punctuation, and beyond the sentence."""
        return self.is_in_sentence(offset) & self._tokens.is_word[self.at(offset)]

    def is_in_sentence(self, offset: int | Ints) -> Bools:
        there, sentence = self.at(offset), self._tokens.sentence
        within = (self._places + offset >= 0) & (self._places + offset < len(self._kept))
        return np.asarray(within & (sentence[there] == sentence[self.at(0)]))

    def is_name(self, offset: int) -> Bools:
        return self.is_word(offset) & self._tokens.is_name[self.at(offset)]

    def leads_to_colon(self) -> Bools:
        """Whether a colon comes soon, with no other mark, and none of the chosen words, before it."""
        found, is_open = np.zeros(len(self._places), dtype=bool), np.ones(len(self._places), dtype=bool)
        for offset in range(1, self._lists["colon_within"] + 1):
            found |= is_open & self._lower.take(self.at(offset)).among(":")
            is_open &= self.is_word(offset) & ~np.isin(self._places + offset, self._places)
        return found


def _ending_among(forms: list[str], exceptions: list[str], word: str) -> str:
    """The longest of the forms that the word ends in, or else the word."""
    return word if word in exceptions else max(filter(word.endswith, forms), key=len, default=word)


def _contractions(tokens: Tokens) -> dict[str, Ints]:
    lists = tokens.language.data("habits")
    near = _Context(tokens, " ".join([lists["contracted"], *lists["contracted_after"]]))
    found = near.is_in(0, "contracted")
    for form, before in lists["contracted_after"].items():
        found |= near.is_one_of(0, form) & near.is_one_of(-1, before)
    return {CONTRACTION: near.at(0)[found]}


def _reported_speech(tokens: Tokens) -> dict[str, Ints]:
    features, lists = reporting_verbs(tokens.language), tokens.language.data("habits")
    near = _Context(tokens, " ".join(features))
    verb_first, speaker_first = _beside_colon(near) if lists["colon_within"] else _beside_pause(near)
    verbs = {
        feature: near.at(0)[near.is_one_of(0, forms) & (verb_first | speaker_first)]
        for forms, feature in features.items()
    }
    found = {REPORT: near.at(0)[verb_first | speaker_first]} | verbs
    if "verb_first" in lists["meanings"]:
        found |= {VERB_FIRST: near.at(0)[verb_first], SPEAKER_FIRST: near.at(0)[speaker_first]}
    return found


def _beside_colon(near: _Context) -> tuple[Bools, Bools]:
    """The verbs before their speaker, as in “…, dit-il” and “Da sprach er: …”; and the rest, as in “il dit : …”."""
    speaker_follows = near.is_name(1) | near.is_in(1, "subjects", "titles", "determiners")
    interrupts = ~near.is_word(-1) & near.is_in_sentence(-1)
    introduces = near.leads_to_colon()
    has_other_speaker = near.is_name(-1) | near.is_in(-1, "subjects", "titles") | near.is_in(1, "objects")
    verb_first = speaker_follows & (interrupts | (introduces & ~has_other_speaker))
    return verb_first, introduces & ~verb_first


def _beside_pause(near: _Context) -> tuple[Bools, Bools]:
    """Likewise, as in “…, said he” and “Then said Sancho”; and as in “the priest said to her, …”."""
    speaker_follows = near.is_name(1) | near.is_in(1, "subjects", "titles", "determiners")
    verb_first = (~near.is_word(-1) | near.is_in(-1, "openers")) & speaker_follows

    speaker_precedes = near.is_name(-1) | near.is_in(-1, "subjects", "titles")
    speaker_precedes |= near.is_in(-2, "determiners") & near.is_word(-1) & ~near.is_in(-1, "auxiliaries")
    addressed = near.is_in(1, "addressing") & (near.is_name(2) | near.is_in(2, "objects", "determiners"))
    pause_follows = ~near.is_word(1) | (near.is_in(1, "objects") & ~near.is_word(2))
    pause_follows |= addressed & ~(near.is_word(3) & near.is_word(4))
    return verb_first, speaker_precedes & pause_follows & ~verb_first


def _optional_conjunction(tokens: Tokens) -> dict[str, Ints]:
    """Only clauses that open with a pronoun count: elsewhere a missing “that” can't be seen."""
    lists = tokens.language.data("habits")
    near = _Context(tokens, f"{lists['say']} {lists['tell']}")
    tells = near.is_in(0, "tell")
    hearer = tells & (near.is_in(1, "objects") | near.is_name(1))
    kept = near.is_in(1 + hearer, "conjunction")
    subject = 1 + hearer + kept
    clause = near.is_in(subject, "subjects") & near.is_word(subject + 1)
    clause |= near.is_in(subject, "subjects_or_objects") & near.is_in(subject + 1, "auxiliaries")
    inverted = ~kept & ~tells & (~near.is_word(-1) | near.is_in(-1, "openers"))  # "…, said he to her"
    clause &= (hearer | ~tells) & ~inverted
    return {
        lists["conjunction_kept"]: near.at(0)[clause & kept],
        lists["conjunction_dropped"]: near.at(0)[clause & ~kept],
    }
