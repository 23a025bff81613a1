"""The requests, events and results that cross a process boundary."""
