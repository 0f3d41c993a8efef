"""The server's full garbage collections wait for a lull."""

from types import SimpleNamespace

import pytest

from tansaku._web import collecting


@pytest.mark.parametrize(("busy_for", "looks"), [(0, 1), (5, 6), (10**6, collecting._MOST_TRIES)])
def test_a_full_collection_waits_for_a_lull_but_not_for_ever(monkeypatch, busy_for, looks):
    slept = []

    async def sleep(seconds):
        slept.append(seconds)

    def collect():
        raise InterruptedError

    monkeypatch.setattr(collecting, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(collecting, "gc", SimpleNamespace(collect=collect))
    with pytest.raises(InterruptedError):
        collecting.collect_in_lulls(lambda: min(len(slept) - 1, busy_for)).send(None)
    assert len(slept) - 1 == looks
