"""What contributors and editors use: pages, forms and the token API."""
