"""Tags from a morphologizer, which gives a word's universal tag and features: "Mood=Ind|POS=VERB|Tense=Past"."""

from tattr.languages import Language


def universal_tag(analysis: str) -> str:
    """Tattr gives the model no spaces, so a word that it takes for one is of no known class.

    >>> universal_tag("Mood=Ind|POS=VERB"), universal_tag("POS=SPACE")
    ('VERB', 'X')
    """
    tag = analysis.partition("POS=")[2].partition("|")[0]
    return "X" if tag in ("", "SPACE") else tag


def fine_tag(analysis: str, language: Language) -> str:
    """By the kinds in tags.toml, since whole analyses run to hundreds.

    >>> fine_tag("Mood=Ind|POS=VERB|Tense=Past", Language("fr")), fine_tag("POS=ADP", Language("fr"))
    ('VERB-Past', 'ADP')
    """
    tag, features = universal_tag(analysis), analysis.split("|")
    kinds = (kind for feature, kind in language.data("tags")["kinds"].items() if feature in features)
    kind = next(kinds, None)
    return f"{tag}-{kind}" if kind and tag in ("VERB", "AUX", "PRON", "DET", "ADV") else tag
