"""Read the back catalogue as a spreadsheet saves it.

A file's bytes become a `table` of cells, through `text_file` or `workbook`. `sheet` puts those under known
`columns`, and `rows` reads each with `cells`, `figures` and `dates`.
"""
