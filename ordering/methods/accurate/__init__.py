"""A fine-tuned ALBERT that reads the whole text, and then pairs of its sentences. It runs without torch."""
