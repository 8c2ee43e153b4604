"""`Runtime`, `Session` and `Result`: a program's way from source text to an answer."""
