"""標準フォーマットⅠ: exploration rounds for D&D 5e. Each rule names its id, R1 to R21, in its docstring."""
