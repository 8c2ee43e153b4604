"""Packages: TypeScript, Python functions and MCP servers, and the linker that imports them."""
