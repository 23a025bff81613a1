"""Reads a statement as claims: each figure with its metric, period and tense."""
