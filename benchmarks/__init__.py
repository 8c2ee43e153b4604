"""Speed, as ratios from one run. docs/performance.md has the current figures."""
