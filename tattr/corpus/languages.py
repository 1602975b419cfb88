"""The languages of a corpus's texts. Translations into two languages are never compared."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tattr.corpus.text import Corpus, Text
from tattr.errors import InputError
from tattr.languages import Language
from tattr.languages.identity import language_name, language_named, may_be_in


def settled(texts: Sequence[Text], beside: Sequence[Text] = ()) -> list[Text]:
    """The texts, each in its fellows' language where its own is in doubt. They are not cleaned again.

    The chapters of one translation have one language. Any other text takes a commoner language, here or
    among the texts `beside` these, if it may be in it.
    """
    sizes: Counter[Language] = Counter()
    serials: dict[tuple[str, str], Counter[Language]] = {}
    for text in (*beside, *texts):
        sizes[text.language] += len(text.content)
        if text.part and text.translator:
            serials.setdefault((text.translator, text.work), Counter())[text.language] += 1
    commonest_first = [language for language, _ in sizes.most_common()]

    def language_of(text: Text) -> Language:
        if text.language_is_stated:
            return text.language
        if text.part and (chapters := serials.get((text.translator, text.work))):
            usual, count = chapters.most_common(1)[0]
            if count >= 2 / 3 * chapters.total():
                return usual
        return next(each for each in commonest_first if each == text.language or may_be_in(each, text.kept()))

    return [
        text if (language := language_of(text)) == text.language else replace(text, language=language)
        for text in texts
    ]


def in_language(corpus: Corpus, language: Language) -> Corpus:
    """Only the texts in one language, with all the sources."""
    texts = tuple(text for text in corpus.texts if text.language == language)
    return corpus if len(texts) == len(corpus.texts) else replace(corpus, texts=texts)


def in_named_language(corpus: Corpus, name: str) -> Corpus:
    """With no name, in the commonest."""
    language = language_named(name) if name else corpus.language
    if name and language not in corpus.languages:
        raise InputError(
            f"The corpus has no text in {language_name(language.code)}. "
            f"It has {', '.join(language_name(each.code) for each in corpus.languages)}."
        )
    return in_language(corpus, language)


def require_language(text: Text, language: Language) -> Text:
    """A text to be judged by what was learned in this language, which it takes if its own is in doubt."""
    if text.language == language:
        return text
    if not text.language_is_stated and may_be_in(language, text.kept()):
        return replace(text, language=language)
    wanted = language_name(language.code)
    raise InputError(
        f"{text.name} is in {language_name(text.language.code)}, and the corpus is in {wanted}. "
        f"Styles can be compared only within a language: choose a text in {wanted}."
    )


def language_note(corpus: Corpus, chosen: Language) -> str:
    """What is left out of a corpus in several languages, if anything."""
    others = [language_name(each.code) for each in corpus.languages if each != chosen]
    if not others:
        return ""
    return (
        f"Only the texts in {language_name(chosen.code)} are used. The corpus also has {', '.join(others)}, "
        "and languages are never compared with each other."
    )


def in_language_of(model: Corpus, test: Corpus) -> Corpus:
    """The part of a test corpus that is in the model's language."""
    if model.language not in test.languages:
        wanted = language_name(model.language.code)
        raise InputError(
            f"{test.name} is in {language_name(test.language.code)}, and the model learns from {wanted}. "
            f"Test it on translations into {wanted}."
        )
    return in_language(test, model.language)
