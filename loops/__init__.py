"""Animation loops: their models, drawings, pages and downloads."""
