"""What a command prints: JSON for programs, or text that is safe for a terminal."""

import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

import msgspec

# Text from agents must not move the cursor, retitle the terminal or reorder a line.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Reply(msgspec.Struct, frozen=True):
    json: object
    text: Callable[[], str]
    exit_status: int = 0

    def print(self, *, as_json: bool) -> None:
        if sys.stdout is None:  # Closed by the caller, or absent in a program without a console.
            return
        if as_json:
            # JSON itself escapes only the first 32 controls.
            text = _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", msgspec.json.encode(self.json).decode())
            sys.stdout.buffer.write(text.encode() + b"\n")
        else:
            print(printable(self.text()))
        sys.stdout.flush()


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def remark(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def local_time(instant: datetime | None, zone: ZoneInfo) -> str:
    if instant is None:
        return "-"
    local = instant.astimezone(zone)
    text = f"{local:%a %Y-%m-%d %H:%M:%S}".removesuffix(":00")
    clocks_show_it_twice = local.replace(fold=1 - local.fold).utcoffset() != local.utcoffset()
    return f"{text} {local:%z}" if clocks_show_it_twice else text


def table(rows: Iterable[Sequence[str]]) -> str:
    columns = [_padded(column) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))


def _padded(cells: Sequence[str]) -> list[str]:
    widths = list(map(_width, cells))
    widest = max(widths)
    return [cell + " " * (widest - width) for cell, width in zip(cells, widths, strict=True)]


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)
