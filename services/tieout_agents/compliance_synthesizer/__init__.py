"""Turns the analyses of marketing copy into one decision and its remedies."""
