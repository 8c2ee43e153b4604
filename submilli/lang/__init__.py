"""The language: syntax, checker, values, built-ins and interpreter."""
