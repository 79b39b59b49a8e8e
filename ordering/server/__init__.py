"""`ordering serve`: the HTTP API and the workbench, over the public library."""
