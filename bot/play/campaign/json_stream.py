"""Reading a large JSON file a value at a time, so that memory does not grow with the file."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator

from bot.play.characters import files
from bot.rules.refusal import Refusal

# In characters. No one value, such as a character or an entry, comes near it.
_LONGEST = 1_000_000
_SPACE = re.compile(r"[ \t\r\n]*")


class Stream:
    """It may be gzipped, and is read as `files.parsed` would read it."""

    def __init__(self, content: bytes, most: int) -> None:
        self._source = gzip.open(io.BytesIO(content)) if content[:2] == b"\x1f\x8b" else io.BytesIO(content)  # noqa: SIM115
        self._most, self._text, self._at = most, "", 0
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
        except (OSError, EOFError, zlib.error):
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

    def _require(self, sound: bool) -> None:  # noqa: FBT001
        if not sound:
            raise json.JSONDecodeError("", self._text, self._at)

    def _value(self) -> object:
        self._takes("")
        value, self._at = files.DECODER.raw_decode(self._text, self._at)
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
            # A file that was pasted from a chat keeps its code fence.
            fenced = self._takes("```json") or self._takes("```")
            if not self._takes("{"):
                self._value()
                return
            for _ in self._each("}"):
                self._takes("")
                self._require(self._text.startswith('"', self._at))
                names.add(name := files.field_name(str(self._value()), names))
                self._require(self._takes(":"))
                if name in lists and self._takes("["):
                    yield from ((name, number, self._value()) for number in self._each("]"))
                else:
                    yield name, 0, self._value()
            self._takes("```" * fenced)
            self._takes("")
            self._require(self._at == len(self._text))
        except (RecursionError, ValueError) as error:
            raise files.unparsed(error, self._lines, self._columns) from None
