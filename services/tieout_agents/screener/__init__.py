"""Classifies marketing copy, and runs the analyzers that apply to it."""
