"""Scores an exported model. A suite takes the data folder, a split and a runtime."""
