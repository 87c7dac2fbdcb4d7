"""Training and export. The only package that needs torch."""
