"""What every API route shares: paging, rate limits, the form of an error, and their schema."""
