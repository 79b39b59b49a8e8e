"""Rebuilds the tables of the two papers."""
