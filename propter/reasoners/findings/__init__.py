"""What a collection shows as a whole: recurring causes, contradictions, and gaps."""
