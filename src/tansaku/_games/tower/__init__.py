"""天塔: a random tower crawl for Arianrhod RPG 2E.

Each function that carries out a rule has its id in the docstring, so `git grep -w ID src` finds it.
The charts' rows and the F.O.E.'s figures are data, in `content/pack/`, under the same ids.
"""
