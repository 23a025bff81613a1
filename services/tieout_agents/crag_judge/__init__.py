"""Labels retrieved passages, and says whether they are enough to answer the question."""
