"""Annotated corpora, read into Documents."""
