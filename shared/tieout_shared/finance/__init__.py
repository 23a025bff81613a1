"""Finance arithmetic, shared by the analysts."""
