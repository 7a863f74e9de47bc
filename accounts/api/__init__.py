"""The routes about accounts under /api/v1/, and what every route behind sign-in shares."""
