"""Rules and judgements: all that goes into a document's graph of inferences."""
