"""Writes commentary from the slim payload, and sees nothing else."""
