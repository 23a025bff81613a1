"""Reads a model's inputs from its cells."""
