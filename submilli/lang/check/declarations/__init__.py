"""From declarations and written types to symbols and types, each worked out on first use."""
