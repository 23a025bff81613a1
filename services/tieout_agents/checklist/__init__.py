"""Tests a model against the 46 items that investors check."""
