"""Stores a value as what it adds to a base, which is an earlier value like it.

A base is the dictionary of a Zstandard frame. It is packed in the same way against its own parent, never
changes, and belongs to no line, so a line can be dropped or rewritten without harm to any other.
"""

import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import zstandard

FIRST_FORMAT = 7  # of the save file, that is packed in this way
LARGEST_VALUE = 256 * 2**20
DEEPEST = 24  # bases, that one value may rest on

_LARGEST_DIFFERENCE = 300  # bytes. A value that adds more becomes a base, so that the next need not repeat it
_BASES_KEPT = 8

Query = Callable[[str, Sequence[Any]], list[Any]]


class Packed(NamedTuple):
    data: bytes
    base: int | None


class _Base(NamedTuple):
    value: bytes
    parent: int | None
    size: int  # as it is stored
    depth: int


_NO_BASE = _Base(b"", None, 0, 0)


class Bases:
    """Packs and unpacks values. A damaged one raises ValueError.

    `rollbacks` counts the transactions that were taken back, whose bases' ids may be given out again.
    """

    def __init__(self, query: Query, rollbacks: Callable[[], int] = int) -> None:
        self._query, self._rollbacks = query, rollbacks
        self._kept = lru_cache(_BASES_KEPT)(self._read)

    def unpack(self, packed: Packed) -> bytes:
        return _unpacked(packed.data, self._base(packed.base).value)

    def pack(self, value: bytes, near: int | None) -> Packed:
        """Pack a value, given the base of the one before it. The caller holds a transaction.

        A new base must be smaller than its parent, or it takes that parent's place. So chains stay short,
        and a large part that does not change, such as a map, is stored in their first base alone.
        """
        try:
            base = self._base(near)
        except ValueError:  # what is written from here on must not rest on the damage
            near, base = None, _NO_BASE
        data = _packed(value, base.value)
        if len(data) <= _LARGEST_DIFFERENCE:
            return Packed(data, near)
        while near is not None and (len(data) >= base.size or base.depth == DEEPEST):
            base = self._base(near := base.parent)
            data = _packed(value, base.value)
        self._query("INSERT INTO bases (parent, data) VALUES (?, ?)", [near, data])
        [(made,)] = self._query("SELECT last_insert_rowid()", ())
        return Packed(_packed(value, value), made)

    def repack(self, value: bytes, base: int | None) -> bytes:
        """Pack a value that was slightly changed against the base that it had."""
        return _packed(value, self._base(base).value)

    def _base(self, base_id: int | None) -> _Base:
        return _NO_BASE if base_id is None else self._kept(base_id, self._rollbacks())

    def _read(self, base_id: int, _rollbacks: int) -> _Base:
        query = "SELECT parent, data FROM bases WHERE id = ? AND coalesce(parent, 0) < id"
        [(parent_id, data)] = self._query(query, [base_id])
        if (parent := self._base(parent_id)).depth == DEEPEST:
            raise ValueError("too many bases")
        return _Base(_unpacked(data, parent.value), parent_id, len(data), parent.depth + 1)


def unpacked_size(data: bytes) -> int:
    """Return how long a packed value is, without unpacking it."""
    try:
        size = zstandard.frame_content_size(data)
    except (zstandard.ZstdError, TypeError) as error:
        raise ValueError("not a packed value") from error
    if size < 0:
        raise ValueError("a value that does not state its size")
    return size


def _packed(value: bytes, base: bytes) -> bytes:
    reach = max((len(value) + len(base)).bit_length(), 10)  # the usual settings forget a large base's start
    settings = zstandard.ZstdCompressionParameters.from_level(
        3, window_log=reach, hash_log=reach - 2, chain_log=reach - 3, min_match=6, write_checksum=True
    )
    return zstandard.ZstdCompressor(dict_data=_dictionary(base), compression_params=settings).compress(value)


def _unpacked(data: bytes, base: bytes) -> bytes:
    if unpacked_size(data) > LARGEST_VALUE:
        raise ValueError("too large a value")
    try:
        return zstandard.ZstdDecompressor(_dictionary(base)).decompress(data)
    except zstandard.ZstdError as error:
        raise ValueError("a damaged value") from error


def _dictionary(base: bytes) -> zstandard.ZstdCompressionDict | None:
    return zstandard.ZstdCompressionDict(base, zstandard.DICT_TYPE_RAWCONTENT) if base else None


# An event is too short to have a base of its own. All are deflated against this, which can never change.
_EVENT_WORDS = (
    b'"secret_dice":true,"target":,"success":false,"success":true,"kept":,"sides":20,"note":"kind":"chat",'
    b'"audience":{"characters":[],"party":false}{"type":"veiled","gm":,"players":"ruling"]"supplement"]'
    b'{"roll":{"id":"","label":{"type":"phrase","key":"roll."},"formula":"2D6+","faces":[],"total":,'
    b'"tail":"+","who":"","name":"sheet"],"at":18{"what":{"type":"phrase","key":"","args":{"name":'
    b'{"type":"text","ja":"","en":""}}},"mark":["T1","base"],"at":17'
)
_EVENT_WINDOW = -10  # 1 KB, with no header


def pack_event(event: bytes) -> bytes:
    stream = zlib.compressobj(wbits=_EVENT_WINDOW, memLevel=3, zdict=_EVENT_WORDS)
    return stream.compress(event) + stream.flush()


def unpack_event(data: bytes) -> bytes:
    stream = zlib.decompressobj(_EVENT_WINDOW, _EVENT_WORDS)
    try:
        event = stream.decompress(data, LARGEST_VALUE)
    except (zlib.error, TypeError) as error:
        raise ValueError("a damaged event") from error
    if not stream.eof:
        raise ValueError("an event that is cut short")
    return event
