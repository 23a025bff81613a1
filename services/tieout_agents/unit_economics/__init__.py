"""Recomputes and grades the eleven metrics."""
