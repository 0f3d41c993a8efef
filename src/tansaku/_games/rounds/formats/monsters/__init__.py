"""Lists of 5e monsters, from 5e-database JSON or a spreadsheet."""
