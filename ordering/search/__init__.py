"""Scores and pins in, permutation out."""
