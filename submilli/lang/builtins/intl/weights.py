"""The weights by which characters sort: letter first, then accent, then case.

See https://unicode.org/reports/tr10/. Latin, Greek, Cyrillic and the usual punctuation follow
Unicode's order. Other characters sort by code point within their class.

A letter weight is one ASCII character, alone or followed by one beyond ASCII. So ASCII text keeps
ASCII weights, and other characters fit in between.
"""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

_ORDER = (
    "\t\n\v\f\r\x85\u2028\u2029 _-‐‒–—―,、;:!¡?¿.。·'‹›\"«»()[]{}‖§¶@*/\\&#%‰†‡•‣‧"
    "`^°©®←→↑↓↔↕+±÷×<=>¬|¦~−¤¢$£¥₩₪₫€₹0123456789abcdefghiıjklmnŋopqĸrstŧuvwxyzþ"
)
_CYRILLIC = "абвгдђеєжзѕиійјклљмнњопрстћуфхцчџшщъыьэюя"
_ACCENTS = (
    "\u0332\u0313\u0314\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327"
    "\u0328\u0304\u0335"
)
_STROKE, _JOINED = "\u0335", "\u0336"
_SPELLINGS = {
    "æ": f"a{_JOINED}e",
    "œ": f"o{_JOINED}e",
    "ß": f"s{_JOINED}s",
    "ð": f"d{_JOINED}",
    "đ": f"d{_STROKE}",
    "ħ": f"h{_STROKE}",
    "ł": f"l{_STROKE}",
    "ø": "o\u0338",
    "ґ": f"г{_JOINED}",
    "ς": "σ",
    **dict.fromkeys("‘’‚‛", f"'{_JOINED}"),
    **dict.fromkeys("“”„‟", f'"{_JOINED}'),
}
_LONGEST_SPELLING = 4
_UNLISTED = 0x100  # Added to a code point, it follows every listed neighbour.
_LAST_WEIGHT = 0x10FFFF

PLAIN = "\x01"
"""The accent weight of a character that is no accent, and the case weight of lower case."""


def _listed_weights() -> dict[str, str]:
    weights = {}
    anchor = between = 0
    for character in _ORDER:
        if character.isascii():
            anchor, between = anchor + 1, 0x80
            weights[character] = chr(anchor)
        else:
            between += 1
            weights[character] = chr(anchor) + chr(between)
    for place, character in enumerate(_CYRILLIC, 0x400 + _UNLISTED):
        weights[character] = weights["z"] + chr(place)
    return weights


LETTERS = _listed_weights()
_ANCHORS = {"P": "%", "S": "~", "Z": " "}


class Weights(NamedTuple):
    letter: str
    accent: str
    case: str
    """Also tells a variant, such as a full-width letter, from the usual form."""
    capital: str
    """The case alone, with no weights for accents."""


@lru_cache(maxsize=512)
def weights_of(character: str) -> Weights:
    lower = character.lower()
    upper = lower != character
    spelling = lower if lower in LETTERS else unicodedata.normalize("NFKD", lower).lower()
    if len(spelling) > _LONGEST_SPELLING:
        spelling = lower
    variant = lower not in LETTERS and spelling != unicodedata.normalize("NFD", lower)
    letters = accents = cases = capitals = ""
    for part in "".join(_SPELLINGS.get(part, part) for part in spelling):
        if "ァ" <= part <= "ヶ":  # Katakana is a variant of hiragana.
            part, variant = chr(ord(part) - 0x60), True
        category = unicodedata.category(part)
        if unicodedata.combining(part):
            accents += chr(2 + _ACCENTS.index(part)) if part in _ACCENTS else part
            cases += PLAIN
        elif part in LETTERS or not (category in ("Cc", "Cf") or "\ufe00" <= part <= "\ufe0f"):
            letters += LETTERS.get(part) or _unlisted_weight(part, category)
            accents += PLAIN
            cases += chr(1 + variant + 2 * upper)
            capitals += chr(1 + upper)
    return Weights(letters, accents, cases, capitals)


def _unlisted_weight(character: str, category: str) -> str:
    if category == "Nd":
        return LETTERS[str(unicodedata.digit(character))]
    anchor = "$" if category == "Sc" else _ANCHORS.get(category[0], "z")
    return LETTERS[anchor] + chr(min(ord(character) + _UNLISTED, _LAST_WEIGHT))
