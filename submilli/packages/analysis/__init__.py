"""What can be told from checked code without running it: warnings, and the capabilities it uses.

Nothing here is trusted for safety. The gate decides each call when it happens.
"""
