"""The extractors: each judges the topic and stance of passages, and finds the relation in a sentence."""
