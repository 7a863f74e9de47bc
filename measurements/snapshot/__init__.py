"""What a publication holds (`values`), and how that is stored (`formats`). Imports nothing of the engine."""
