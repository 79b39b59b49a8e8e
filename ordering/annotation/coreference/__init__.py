"""Coreference between two sentences (Tan et al., Table 1), by one of three resolvers."""
