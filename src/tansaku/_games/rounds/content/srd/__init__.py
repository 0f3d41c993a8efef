"""The System Reference Document 5.1, built in. Each list is read when it is first needed.

A table stores only the ids of what it takes from these lists, but for monsters, which are copied whole.
"""
