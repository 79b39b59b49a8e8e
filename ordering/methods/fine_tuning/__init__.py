"""What `neural` and `accurate` share: a pretrained base, the training loop, and the stored changes."""
