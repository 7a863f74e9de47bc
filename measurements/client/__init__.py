"""`hangtime submit`: a client of another site's API. Imports no Django."""
