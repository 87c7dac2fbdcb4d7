"""Finds the roles that events leave out, and who or what fills them."""
