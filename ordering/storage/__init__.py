"""The containers of stored data: model folders and SQLite files."""
