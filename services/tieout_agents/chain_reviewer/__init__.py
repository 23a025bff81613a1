"""Decides acceptance criteria from the evidence of a hand-off. It never runs or changes that evidence."""
