"""Everything that is shown of one loop, worked out from its model."""
