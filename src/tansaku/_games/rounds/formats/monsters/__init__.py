"""Lists of 5e monsters, from the JSON of 5e-database or Open5e, or from a spreadsheet."""
