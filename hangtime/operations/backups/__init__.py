"""Copy a whole site to a folder, and back, whatever its database and storage."""
