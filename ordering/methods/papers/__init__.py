"""The methods of published papers, and their baselines."""
