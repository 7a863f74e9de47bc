"""What the web server adds to gunicorn, so that slow clients cannot hold up the others."""
