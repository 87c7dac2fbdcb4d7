"""Reasoning over a Document's layers and over the graph."""
