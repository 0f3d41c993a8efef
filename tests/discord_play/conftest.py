from contextlib import closing

import pytest
from rounds.scripts import ALICE, ALICE_FIRST, BORIS, MELEE
from tables import PARTIES

from tansaku._store.database import MemoryDatabase


@pytest.fixture
def database():
    with closing(MemoryDatabase()) as opened:
        yield opened


@pytest.fixture
def world(database, open_world):
    return open_world(database=database)


@pytest.fixture
def seated(world):
    """`seated()` gives the GM, Alice's player and Boris's. Alice has the turn, beside an ogre."""

    def start(party="rounds.csv", script=f"{MELEE}; {ALICE_FIRST}", **options):
        gm, sheet = world.user("gm"), (party, (PARTIES / party).read_bytes())
        gm.slash("table new", **{"game": "rounds", "party": sheet, "language": "ja", **options})
        alice, boris = world.user("aoi").take(ALICE, gm), world.user("ben").take(BORIS, gm)
        world.table().do(script)
        world.settle()
        return gm, alice, boris

    return start
