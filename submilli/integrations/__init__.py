"""Adapters for agent frameworks. Each imports its framework, and is an extra of the same name."""
