"""Smaller texts to try in the place of one that fails."""

from __future__ import annotations


def smaller_drafts(draft: str) -> list[str]:
    """The draft without each run of whole lines whose braces balance, or with only its inside."""
    lines, drafts = draft.split("\n"), []
    for first in range(len(lines)):
        depth = 0
        for last in range(first, len(lines)):
            depth += lines[last].count("{") - lines[last].count("}")
            if depth <= 0:
                break
        if depth == 0:
            before, inside, after = lines[:first], lines[first + 1 : last], lines[last + 1 :]
            drafts.append("\n".join(before + after))
            if inside:
                drafts.append("\n".join(before + inside + after))
    return [each for each in drafts if each != draft]
