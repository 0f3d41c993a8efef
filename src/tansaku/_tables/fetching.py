"""Turns sheets' addresses into files, before any table is locked. It waits for the network."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from tansaku._formats.characters.sheets import MAX_PARTY
from tansaku._formats.files.addresses import Fetched, SheetAddress, checked_address, shown_address
from tansaku._formats.files.text_files import Source
from tansaku._wording import Phrase, Refusal, Unreadable, phrase

Given = Source | SheetAddress


class FetchedSheets(NamedTuple):
    sources: list[Source]  # in the order given, less the addresses that failed
    failures: list[Phrase]  # each names its address

    def refusal(self) -> Refusal:
        """Return one refusal that lists every failure."""
        lines = reduce(lambda above, line: phrase("address.lines", above=above, line=line), self.failures)
        return Unreadable("imported.refused", text=lines)


def fetch_sheets(given: Sequence[Given], check: Callable[[Source], object] = lambda _: None) -> FetchedSheets:
    """Fetch the addresses among some files. One fails too if `check` refuses what it gave."""
    addresses = list(dict.fromkeys(one for one in given if isinstance(one, SheetAddress)))
    if len(addresses) > MAX_PARTY:
        raise Refusal("address.too_many", most=MAX_PARTY)
    outcomes, fetched = _download(addresses), FetchedSheets([], [])
    for one in given:
        if not isinstance(one, SheetAddress):
            fetched.sources.append(one)
        elif (outcome := outcomes.pop(one, None)) is not None:  # an address given twice counts once
            try:
                if isinstance(outcome, Refusal):
                    raise outcome
                check(source := Fetched(checked_address(one.text), outcome, one.characters))
                fetched.sources.append(source)
            except Refusal as refusal:
                fetched.failures.append(_failure(one, refusal.reason))
    return fetched


def fetch_whole_party(given: Sequence[Given]) -> list[Source]:
    """Return all as files, or refuse if any address fails: nobody is left out of a new table."""
    fetched = fetch_sheets(given)
    if fetched.failures:
        raise fetched.refusal()
    return fetched.sources


def _download(addresses: Sequence[SheetAddress]) -> dict[SheetAddress, bytes | Refusal]:
    outcomes: dict[SheetAddress, bytes | Refusal] = {}
    wanted: dict[SheetAddress, str] = {}
    for address in addresses:
        try:
            wanted[address] = _data_address(checked_address(address.text))
        except Refusal as refusal:
            outcomes[address] = refusal
    if wanted:
        from tansaku._formats.files.downloads import download_all

        outcomes |= zip(wanted, download_all(list(wanted.values())), strict=True)
    return outcomes


def _data_address(address: str) -> str:
    """Return where a page's data is, if any game knows its site. Another game's sheet can then be named."""
    from tansaku._tables.file_owners import file_games

    found = (game.file_formats.characters.data_address(address) for game in file_games())
    return next(filter(None, found), address)


def _failure(address: SheetAddress, why: Phrase) -> Phrase:
    """Say whose address failed, and which, unless the reason names it already."""
    if why.args.get("file") != (shown := shown_address(address.text)):
        why = phrase("address.failed", address=shown, why=why)
    return (
        phrase("address.failed_for", names=list(address.characters), why=why) if address.characters else why
    )
