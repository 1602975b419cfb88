"""What cleaning kept, set aside and is in doubt about, in words."""

import textwrap
from collections.abc import Sequence

from tattr.analysis.accuracy import joined
from tattr.analysis.doubts import Doubt, doubts_of
from tattr.analysis.study import Study
from tattr.corpus.boundaries import word_counts
from tattr.corpus.text import Corpus
from tattr.views.wording import counted

_QUOTED = 90
_LISTED = 5


def account(study: Study) -> list[str]:
    """For commands and the report. Nothing under a protocol that counts every word of a file."""
    if not study.protocol.reading.body_only:
        return []
    doubts = doubts_of(study)
    lines = [tally(joined(*study.split), doubts), *map(described, doubts[:_LISTED])]
    if doubts:
        lines.append("Words in doubt count as translation until you answer for them in the app.")
    return lines


def tally(corpus: Corpus, doubts: Sequence[Doubt]) -> str:
    counts = word_counts(corpus)[: len(corpus.texts)]
    kept, aside = sum(kept for kept, _ in counts), sum(aside for _, aside in counts)
    doubted = sum(doubt.words for doubt in doubts)
    return (
        f"{counted(kept, 'word')} kept as translation, {f'{aside:,}' if aside else 'none'} set aside, and "
        f"{f'{doubted:,} of those kept' if doubted else 'none'} in doubt."
    )


def described(doubt: Doubt) -> str:
    reasons = []
    if doubt.sounds_editorial:
        reasons.append("they read like an editor’s")
    if doubt.is_unmatched:
        reasons.append("no other version has them")
    words = doubt.text.kept(doubt.start, doubt.end).split()
    opening = textwrap.shorten(" ".join(words[:_QUOTED]), _QUOTED, placeholder="…")
    return (
        f"{counted(doubt.words, 'word')} of {doubt.text.name} may not be translation: {', and '.join(reasons)}. "
        f"They run from “{opening}” to “…{' '.join(words[-8:])[-_QUOTED:]}”"
    )
