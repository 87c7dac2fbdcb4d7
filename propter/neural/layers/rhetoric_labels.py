"""What the RST parser may call a node: which children are nuclei, and one of GUM's relations."""

SATELLITES = (
    *("adversative-antithesis", "adversative-concession", "attribution-negative"),
    *("attribution-positive", "causal-cause", "causal-result", "context-background"),
    *("context-circumstance", "contingency-condition", "elaboration-additional"),
    *("elaboration-attribute", "evaluation-comment", "explanation-evidence", "explanation-justify"),
    *("explanation-motivation", "mode-manner", "mode-means", "organization-heading"),
    *("organization-phatic", "organization-preparation", "purpose-attribute", "purpose-goal"),
    *("restatement-partial", "topic-question", "topic-solutionhood"),
)
NUCLEI = (
    *("adversative-contrast", "joint-disjunction", "joint-list", "joint-other", "joint-sequence"),
    *("restatement-repetition", "same-unit"),
)
LABELS = (
    *((pattern, relation) for pattern in ("NS", "SN") for relation in SATELLITES),
    *(("NN", relation) for relation in NUCLEI),
)
