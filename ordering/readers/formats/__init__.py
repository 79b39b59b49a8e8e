"""One reader for each file format. `ordering.readers.registry` lists them."""
