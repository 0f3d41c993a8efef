"""The game's own packages keep their order."""

import grimp

GAME = "tansaku._games.rounds"


def test_the_rules_import_nothing_that_reads_shows_or_plays_them():
    graph = grimp.build_graph("tansaku", cache_dir=None)
    found = [
        above
        for above in ("commands", "formats", "policy", "studies", "views")
        if graph.find_matching_direct_imports(f"{GAME}.rules.** -> {GAME}.{above}.**")
    ]
    assert found == []
