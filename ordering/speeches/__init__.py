"""Draft a speech from sentences quoted from sources (Yanase et al. 2015, section 6)."""
