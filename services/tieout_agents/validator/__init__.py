"""Stops numbers that cannot be traced to their source."""
