"""Ties each numeric claim in a deck to the model, or to another document in the room."""
