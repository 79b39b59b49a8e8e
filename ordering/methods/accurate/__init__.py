"""A fine-tuned ALBERT reads the whole text, and the pretrained one checks its links. Neither needs torch."""
