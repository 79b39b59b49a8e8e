"""Runs pinned models from the hub: download, tokenizer, weights and ONNX Runtime session."""
