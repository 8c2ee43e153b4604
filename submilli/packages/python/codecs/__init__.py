"""One codec for each hint gives its TypeScript type, its decoder and its encoder."""
