"""The encoder and its heads, run through ONNX."""
