"""Finds passages in documents, and searches again when the judge asks for it."""
