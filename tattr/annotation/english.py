"""The word lists of english.toml."""

from tattr.languages import ENGLISH

_LISTS = ENGLISH.data("words")
_SPELLING = _LISTS["spelling"]

ABBREVIATIONS = frozenset[str](_LISTS["abbreviations"].split())
CONTRACTING = frozenset[str](_LISTS["contracting"].split())
FUNCTION_WORDS = frozenset[str](_LISTS["function_words"].split())
NEVER_NAMES = FUNCTION_WORDS.difference(_LISTS["also_names"].split()).union(_LISTS["never_names"].split())

OPEN_COMPOUNDS = frozenset[str](_SPELLING["open_compounds"])
HYPHENATED_COMPOUNDS = frozenset[str](_SPELLING["hyphenated_compounds"])
PREFIXES = frozenset[str](_SPELLING["prefixes"].split())
OUR_STEMS: list[str] = _SPELLING["our_stems"].split()
DOUBLED_STEMS: list[str] = _SPELLING["doubled_stems"].split()
ALWAYS_IZE: list[str] = _SPELLING["always_ize"].split()
VARIANTS: dict[str, str] = _SPELLING["variants"]
