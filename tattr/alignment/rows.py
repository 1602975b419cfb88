"""What an alignment is."""

from dataclasses import dataclass

from tattr.arrays import Floats, Ints


@dataclass(frozen=True, kw_only=True)
class Parallel:
    """One work, story or chapter, as rows that match across two or more texts.

    Row `r` of column `c` is `content[bounds[r, c]:bounds[r + 1, c]]`; equal bounds are a gap. No stretch
    of a text is in two parallels.
    """

    texts: tuple[int, ...]
    """For each column, the text's place in the corpus."""
    bounds: Ints
    confidence: Floats
    """For each row, from 0 to 1."""

    def __len__(self) -> int:
        return len(self.confidence)


@dataclass(frozen=True, kw_only=True)
class Alignment:
    parallels: tuple[Parallel, ...]
    copies: tuple[tuple[int, ...], ...]
    """Groups of texts that are, wholly or in part, one translation: uploaded twice, or in two editions."""
