"""Keeps members' text literal, and every message within Discord's limits."""

import re
from collections.abc import Iterable

CONTENT_LIMIT = 2000
DESCRIPTION_LIMIT = 4096

# Inline markup, mentions, links and emoji names; then what is markup only at the start of a line.
_MARKUP = re.compile(r"[\\*_~`|<\[\]@]|:(?=//|\w+:)|(?<![^\n])[>#+-]|(?<=\d)\.(?= )")


def escape(text: str) -> str:
    """Text that Discord shows as typed. discord.py's own escaper misses mentions, lists and links."""
    return _MARKUP.sub(lambda found: f"\\{found[0]}", text)


def size(text: str) -> int:
    """Length in UTF-16 units: Discord does not say what it counts, and this is the stricter reading."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    """Shorten text that holds no markup."""
    if len(text) * 2 <= limit or size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def pages(lines: Iterable[str], limit: int = DESCRIPTION_LIMIT) -> list[list[str]]:
    """Break between lines, so never inside formatting."""
    filled: list[list[str]] = [[]]
    used = 0
    for line in lines:
        needed = size(line) + 1
        if filled[-1] and used + needed > limit:
            filled.append([])
            used = 0
        filled[-1].append(line)
        used += needed
    return filled


def fit(lines: Iterable[str], limit: int = DESCRIPTION_LIMIT) -> str:
    """As many whole lines as fit, and a count of those left out."""
    lines = list(lines)
    text = "\n".join(lines)
    if len(text) * 2 <= limit or size(text) <= limit:
        return text
    shown = pages(lines, limit - 24)[0]
    return "\n".join([*shown, f"… and {len(lines) - len(shown)} more"])


def bar(value: int, most: int, width: int = 10) -> str:
    """A gauge that is empty only at 0 or less and full only at the maximum."""
    filled = 0 if value <= 0 else width if value >= most else min(max(value * width // most, 1), width - 1)
    return "█" * filled + "░" * (width - filled)
