"""Pure functions from a paragraph to arrays."""
