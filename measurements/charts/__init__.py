"""Every chart, and the words and tables beside it. Nothing here reads the database or changes a figure."""
