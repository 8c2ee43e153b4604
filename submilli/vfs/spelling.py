"""Names on volumes that ignore letter case or Unicode form, where rules must see the stored one."""

import os
import unicodedata

from submilli.vfs import disk
from submilli.vfs.costs import Costs


def stored_spelling(directory: int, name: str, status: disk.Status, costs: Costs) -> str:
    """How the existing entry `name` is spelled in `directory`.

    One volume can mix directories of both sorts, so each look-up asks: the directory is listed
    only when a second spelling of `name` finds the same entry.
    """
    if not any(_finds(directory, other, status) for other in _other_spellings(name)):
        return name
    names = os.listdir(directory)
    costs.work(len(names) // 16)
    if name in names:
        return name
    alike = sorted(names, key=lambda stored: _fold(stored) != _fold(name))
    return next((stored for stored in alike if _finds(directory, stored, status)), name)


def _other_spellings(name: str) -> set[str]:
    others = {name.swapcase()}
    if not name.isascii():
        others |= {unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name)}
    return others - {name}


def _finds(directory: int, name: str, status: disk.Status) -> bool:
    found = disk.status_of(directory, name)
    return found is not None and os.path.samestat(found, status)


def _fold(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()
