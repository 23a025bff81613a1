"""The items, grouped by subject."""
