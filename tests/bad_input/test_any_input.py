"""A short, repeatable run of each target. `checks/fuzz_parsers.py` runs them for longer."""

import pytest
from bad_input.properties import TARGETS
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

EXAMPLES = {"dice": 200, "effect_text": 300} | dict.fromkeys(
    ("tower_commands", "rounds_commands", "own_skills", "party_xlsx"), 12
)


@pytest.mark.parametrize("share", [3, pytest.param(1, marks=pytest.mark.slow)], ids=["a third", "all"])
@pytest.mark.parametrize("name", TARGETS)
def test_spoilt_input_is_played_or_refused_in_words(name, share):
    outcomes = []

    @settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=EXAMPLES.get(name, 40) // share,
        phases=[Phase.generate],  # a seed does not shrink
    )
    @given(st.randoms(use_true_random=True))
    def holds(rng):
        outcomes.append(TARGETS[name](rng))

    holds()
    assert any(outcomes), "all was refused, so nothing reached a table"
