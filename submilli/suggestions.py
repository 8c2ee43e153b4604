"""What to offer in place of a name that is unknown."""

from collections.abc import Iterable

_LONGEST = 200  # Comparing names takes the square of their length.


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known name that `name` is most likely a misspelling of."""
    from difflib import get_close_matches

    by_folded = {each.lower(): each for each in known}
    close = get_close_matches(name[:_LONGEST].lower(), by_folded, 1, likeness)
    return by_folded[close[0]] if close else None


def choices(name: str, known: Iterable[str], what: str) -> str:
    """A fix for an unknown name: the nearest known one, then all of them."""
    known = list(known)
    if not known:
        return f"there are no {what}"
    guess = nearest(name, known)
    listing = f"{what} are {', '.join(f'`{each}`' for each in known)}"
    return f"did you mean `{guess}`? The {listing}" if guess else f"the {listing}"
