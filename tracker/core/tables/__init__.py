"""Attack and critical tables.

`model`, `cells`, `spans` and `grids` say what a table is; `critical_text` and `weapon_names` put it into
words. `builtin` generates Overroll's own tables, and `formats` reads and writes files. On those rest
`table_set`, where a fight looks its tables up, and `table`, which is one whole table with its name.
`prose` reads what the words of a critical say, and `managing` lists, edits and confirms a group's tables.
"""
