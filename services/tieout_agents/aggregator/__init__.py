"""Opens each run, joins its results and ends it with one completion event."""
