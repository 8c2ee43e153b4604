"""What leaves the checker: shapes for run-time checks, JSON Schemas and declaration text."""
