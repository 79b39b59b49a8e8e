"""The limits on input, each checked before any work is done on it."""

MAX_SENTENCE_CHARACTERS = 5_000
MAX_LINE_BYTES = 20_000_000
MAX_FILE_BYTES = 250_000_000  # JSON Lines is streamed, and has no limit
MAX_UNPACKED_BYTES = 100_000_000  # of an office file's markup
MAX_ARCHIVE_MEMBERS = 10_000
MAX_PAGES = 10_000
MAX_NESTING = 100
MAX_FILES = 100_000  # in a folder, or among a speech's sources
MAX_PINNED = 100_000  # sentence numbers in one text's pins; every pair of 300 sentences fits
MAX_TOP = 1_000  # in a flag or a record
MAX_TOP_IN_A_CALL = 100_000
MAX_MATRIX_ROWS = 2_000


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.4g} MB"
