"""Text as people type it, made fit to compare and to keep."""

import re
import unicodedata

_PHONE_PUNCTUATION = str.maketrans(
    dict.fromkeys("‘’‚ʼ′", "'")
    | dict.fromkeys("“”„«»″", '"')
    | dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad", "")
)
# Control characters, and the overrides that would reverse the text around a name.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\u200b\ufeff]")


def fold(text: str) -> str:
    """The form in which text is compared: blind to case, Unicode form, spacing and phone punctuation."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PHONE_PUNCTUATION)
    return " ".join(text.casefold().split())


def printable(text: str) -> str:
    """Text to keep and show again, with its line breaks."""
    return _UNPRINTABLE.sub("", unicodedata.normalize("NFC", text)).strip()


def one_line(text: str) -> str:
    return " ".join(printable(text).split())
