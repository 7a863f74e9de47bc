"""Read the back catalogue as a spreadsheet saves it: bytes -> `sheet` -> `rows`, with `cells` and `dates`."""
