"""What two or more agents need."""
