"""標準フォーマットⅠ: exploration rounds for D&D 5e. Each rule names its id, R1 to R33, in its docstring."""
