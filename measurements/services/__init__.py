"""Everything that writes. Views, API routes, tasks and commands fetch, call one of these, and answer."""
