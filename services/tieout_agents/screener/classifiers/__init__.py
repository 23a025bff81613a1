"""The three classifiers. They say what the piece is, and so which analyzers apply."""
