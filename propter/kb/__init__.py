"""The knowledge base: Documents as RDF, the store and its search index."""
