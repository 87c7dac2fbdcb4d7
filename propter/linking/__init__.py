"""Ties the entities of stored documents to the entries of a catalogue."""
