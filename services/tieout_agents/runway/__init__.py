"""Projects cash under each scenario."""
