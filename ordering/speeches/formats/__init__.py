"""A draft in each format."""
