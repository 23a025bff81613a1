"""Audits a research pipeline's figures, knowing nothing of how they were made."""
