"""Games, configurations, runs, review and publication."""
