"""Sharing a long test's cases between the default run and `pytest -m slow`."""

import pytest


def slow_except(cases, *quick):
    """Mark each case as slow but those named, which stand for the rest in the default run."""
    cases = list(cases)
    assert quick and all(case in cases for case in quick), quick
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]), marks=() if case in quick else pytest.mark.slow
        )
        for case in cases
    ]
