"""The review's stop gate."""
