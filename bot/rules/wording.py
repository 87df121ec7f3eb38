"""Numbers, lists and quotations as the bot writes them."""

from collections.abc import Iterable


def quoted(text: str) -> str:
    """A member's words inside a refusal."""
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def listed(items: Iterable[str], last: str = "or") -> str:
    *others, final = list(items) or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final


def number(value: int) -> str:
    return str(value) if value >= 0 else f"−{-value}"


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else f"−{-value}"


def term(value: int) -> str:
    """A number as it continues a sum: `+ 2` or `− 2`."""
    return f"+ {value}" if value >= 0 else f"− {-value}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def percent(chance: float) -> str:
    """A chance, never rounded to certain or impossible unless it is."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def hurt_in_words(left: int, most: int) -> str:
    """What players see in place of an adversary's exact numbers."""
    return "down" if not left else "unhurt" if left >= most else "hurt" if 2 * left > most else "badly hurt"


def link(guild: int | None, channel: int, message: int | None) -> str:
    """To a message, or else to its channel."""
    return f"https://discord.com/channels/{guild or '@me'}/{channel}" + f"/{message}" * bool(message)
