"""Use cases: check who may, apply a rule, record it, return a result."""
