"""Reads the rows of an SQLite file page by page, without the header, schema or trees.

SQLite gives up on a table when one page above its rows is lost, and on the file when the first is.
The layout is that of https://sqlite.org/fileformat.html.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

USUAL_SIZE = 4096
INDEX_BRANCH, INDEX_LEAF, TABLE_LEAF = 2, 10, 13
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}

Row = tuple[Any, ...]


def rows(data: bytes) -> Iterator[tuple[bool, Row]]:
    """Yields each row that is whole, after whether it is an index's or a WITHOUT ROWID table's."""
    size = int.from_bytes(data[16:18])
    size = size if size >= 512 and size.bit_count() == 1 else USUAL_SIZE
    for start in range(size, len(data), size):
        page = data[start : start + size]
        if page[0] in (INDEX_BRANCH, INDEX_LEAF, TABLE_LEAF):
            first, count = 12 if page[0] == INDEX_BRANCH else 8, int.from_bytes(page[3:5])
            for at in range(first, min(len(page), first + 2 * count), 2):
                with suppress(LookupError, ValueError):
                    cell = int.from_bytes(page[at : at + 2])
                    yield page[0] != TABLE_LEAF, _values(_payload(data, size, page, cell))


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError  # the journal has no size or row number that needs nine bytes


def _payload(data: bytes, size: int, page: bytes, cell: int) -> bytes:
    """Returns a cell's record, with the part that lies on overflow pages."""
    length, at = _varint(page, cell + 4 * (page[0] == INDEX_BRANCH))
    if page[0] == TABLE_LEAF:
        _, at = _varint(page, at)
    most = size - 35 if page[0] == TABLE_LEAF else (size - 12) * 64 // 255 - 23
    if length <= most:
        return page[at : at + length]
    least = (size - 12) * 32 // 255 - 23
    here = least + (length - least) % (size - 4)
    end = at + (here if here <= most else least)
    found, following = bytearray(page[at:end]), int.from_bytes(page[end : end + 4])
    while len(found) < length:
        more = data[(following - 1) * size : following * size]
        if len(more) < size or length > len(data):
            raise ValueError
        found += more[4:]
        following = int.from_bytes(more[:4])
    return bytes(found[:length])


def _values(record: bytes) -> Row:
    header, at = _varint(record, 0)
    values: list[Any] = []
    end = header
    while at < header:
        kind, at = _varint(record, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        width = 8 if kind == 7 else (kind - 12) // 2 if kind >= 12 else _INTEGER_BYTES[kind]
        field, end = record[end : end + width], end + width
        if len(field) < width or (kind >= 12 and kind % 2 and 0 in field):
            raise ValueError
        if kind >= 12:
            values.append(field.decode() if kind % 2 else field)
        else:
            real = kind == 7
            values.append(
                struct.unpack(">d", field)[0] if real else int.from_bytes(field, signed=True)
            )
    if end != len(record):
        raise ValueError
    return tuple(values)
