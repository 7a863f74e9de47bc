"""Words and geometry for the pages. Nothing here reads the database or changes a figure."""
