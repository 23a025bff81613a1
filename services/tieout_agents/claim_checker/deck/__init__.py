"""Reads a deck as statements: each sentence, tile, table cell and chart point, with the words that explain it."""
