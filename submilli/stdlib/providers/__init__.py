"""What `llm` and `embedding` share: budgets, endpoints, and requests in flight."""
