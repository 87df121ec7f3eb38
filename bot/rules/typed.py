"""Text as people type it, made fit to compare and to keep."""

import re
import unicodedata
from typing import Literal

from bot.rules.refusal import Refusal

_PHONE_PUNCTUATION = str.maketrans(
    dict.fromkeys("‘’‚ʼ′", "'")
    | dict.fromkeys("“”„«»″", '"')
    | dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad", "")
)
# Control characters, and the overrides that would reverse the text around a name.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\u200b\ufeff]")
_ACCENTS = re.compile("[\u0300-\u036f\ufe0e\ufe0f]")
# These letters carry a stroke or are joined, so they have no accent to take off.
_UNACCENTED = str.maketrans({"ø": "o", "đ": "d", "ł": "l", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})
# Normalising a run of combining marks takes quadratic time. No field or option is as long as this.
LONGEST = 2000


def _normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    if len(text) > LONGEST:
        raise Refusal(f"That text has {len(text):,} characters, which is far too long. Shorten it.")
    return unicodedata.normalize(form, text)


def fold(text: str) -> str:
    """The form in which text is compared: blind to case, Unicode form, spacing and phone punctuation."""
    if not text.isascii():
        text = _normalized("NFKC", text).translate(_PHONE_PUNCTUATION)
    return " ".join(text.casefold().split())


def unaccented(folded: str) -> str:
    if folded.isascii():
        return folded
    return _ACCENTS.sub("", unicodedata.normalize("NFD", folded)).translate(_UNACCENTED) or folded


def printable(text: str) -> str:
    """Text to keep and show again, with its line breaks."""
    return _UNPRINTABLE.sub("", text).strip()


def one_line(text: str) -> str:
    return " ".join(_normalized("NFC", printable(text)).split())
