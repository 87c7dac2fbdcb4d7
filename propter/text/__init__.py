"""The Document model, and files turned into it."""
