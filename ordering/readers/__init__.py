"""Reads users' files: format detection, the record parser and sentence splitting."""
