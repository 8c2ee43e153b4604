"""Hypothesis strategies for programs and policies, and the promises to check on them."""
