"""Small pieces of English that results share."""

from collections.abc import Sequence


def percent(share: float) -> str:
    """To a tenth near the top of the scale, where a tenth matters, and never rounded to 0% or 100%."""
    if 0 < share < 0.01:
        return f"{max(share, 0.001):.1%}"
    if 0.95 <= share < 1:
        return f"{min(share, 0.999):.1%}"
    return f"{share:.0%}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def some_of(items: Sequence[str], most: int = 3) -> str:
    more = len(items) - most
    return listed([*items[:most], f"{more:,} more"] if more > 1 else items)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
