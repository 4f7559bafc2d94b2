"""Reads one-line stat lines, and 5e stat blocks."""
