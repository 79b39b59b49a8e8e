"""CoreNLP's annotations, their cache, and coreference."""
