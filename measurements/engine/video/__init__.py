"""What a file's container and decoder can tell. Only `report` is free of PyAV and NumPy."""
