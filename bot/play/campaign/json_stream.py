"""Reading a member's JSON file a value at a time, so that memory does not grow with the file."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Container, Iterator
from typing import Any

from bot.rules.refusal import Refusal
from bot.rules.wording import quoted

# In characters. No one value, such as a character or an entry, comes near it.
_LONGEST = 1_000_000
_SPACE = re.compile(r"[ \t\r\n]*")
_FENCE = re.compile("```+(?:json)?")


def _unparsed(error: Exception, lines: int = 0, columns: int = 0) -> Refusal:
    """Why a file is not JSON. That many `lines` and `columns` of it came before what was being parsed."""
    if isinstance(error, UnicodeError):
        return Refusal("That file is not Unicode text. Save it as UTF-8 and try again.")
    if not isinstance(error, json.JSONDecodeError):
        return Refusal("That file holds a nesting or a number far beyond any export's.")
    before = error.doc[: error.pos + 1].rstrip("]} \t\r\n")
    if before.endswith(",") and error.doc[len(before) :].lstrip()[:1] in ("]", "}"):
        line = lines + before.count("\n") + 1
        return Refusal(f"Line {line} of that file has a comma with nothing after it. Take it out.")
    if not (lines or columns or error.doc.strip()):
        return Refusal("That file is empty. Export it again.")
    place = f"line {lines + error.lineno}, column {error.colno + columns * (error.lineno == 1)}"
    return Refusal(
        f"That is not JSON from {place} on. Check the quotes, commas and brackets there, or export it again."
    )


def _number(text: str) -> float:
    """Some programs save 4 as 4.0."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _field_name(key: str, taken: Container[str]) -> str:
    if (name := key.strip().lower()) in taken:
        raise Refusal(f"The field {quoted(ascii(name)[1:-1])} is given twice in one place. Keep one.")
    return name


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {key.strip().lower(): value for key, value in pairs}
    if len(fields) < len(pairs):
        names: set[str] = set()
        names.update(_field_name(key, names) for key, _ in pairs)
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_fields, parse_float=_number)


class Stream:
    """Given the `most` that it may unpack to, it may be gzipped."""

    def __init__(self, content: bytes, most: int = 0) -> None:
        packed = most and content[:2] == b"\x1f\x8b"
        self._source = gzip.open(io.BytesIO(content)) if packed else io.BytesIO(content)  # noqa: SIM115
        self._most, self._text, self._at = most or len(content), "", 0
        # The lines, and the columns of the last one, that have been let go of.
        self._lines = self._columns = 0
        self._reader: io.TextIOWrapper | None = None
        self._ended = False

    def _read_on(self) -> None:
        try:
            if not self._reader:
                encoding = json.detect_encoding(self._source.read(4))
                self._source.seek(0)
                self._reader = io.TextIOWrapper(self._source, encoding, "surrogatepass", newline="")
            more = self._reader.read(2 * _LONGEST)
        except OSError, EOFError, zlib.error:
            raise Refusal("That compressed file is cut short or damaged. Download it again.") from None
        if self._source.tell() > self._most:
            raise Refusal(f"That file unpacks to over {self._most // 10**6} MB, which no export does.")
        lines = self._text.count("\n", 0, self._at)
        self._columns = self._columns * (not lines) + self._at - self._text.rfind("\n", 0, self._at) - 1
        self._lines += lines
        self._text, self._at, self._ended = self._text[self._at :] + more, 0, not more

    def _takes(self, mark: str) -> bool:
        """Passes any space, and then the mark if it is next."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._ended or len(self._text) - self._at >= _LONGEST:
                break
            self._read_on()
        found = self._text.startswith(mark, self._at)
        self._at += len(mark) * found
        return found

    def _pass_fence(self) -> None:
        """A file that was pasted from a chat keeps its code fence."""
        self._takes("")
        if fence := _FENCE.match(self._text, self._at):
            self._at = fence.end()

    def _require(self, sound: bool) -> None:  # noqa: FBT001
        if not sound:
            raise json.JSONDecodeError("", self._text, self._at)

    def _value(self) -> object:
        self._takes("")
        value, self._at = _DECODER.raw_decode(self._text, self._at)
        return value

    def _each(self, end: str) -> Iterator[int]:
        count = 0
        while not self._takes(end):
            self._require(not count or self._takes(","))
            yield (count := count + 1)

    def values(self, lists: frozenset[str]) -> Iterator[tuple[str, int, object]]:
        """Each field's name, 0 and its value. One of `lists` comes as each item, numbered from 1."""
        names: set[str] = set()
        try:
            self._pass_fence()
            if not self._takes("{"):
                self._value()
                return
            for _ in self._each("}"):
                self._takes("")
                self._require(self._text.startswith('"', self._at))
                names.add(name := _field_name(str(self._value()), names))
                self._require(self._takes(":"))
                if name in lists and self._takes("["):
                    yield from ((name, number, self._value()) for number in self._each("]"))
                else:
                    yield name, 0, self._value()
            self._pass_fence()
            self._takes("")
            self._require(self._at == len(self._text))
        except (RecursionError, ValueError) as error:
            raise _unparsed(error, self._lines, self._columns) from None
