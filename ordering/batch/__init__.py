"""Runs a model over a stream of records: in this process, in workers or on a cluster."""
