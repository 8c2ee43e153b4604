"""Brings a remote's commits into a Git directory."""

from collections.abc import Iterable
from contextlib import closing
from itertools import islice

from submilli.net import TooLarge
from submilli.stdlib.git.database import Database
from submilli.stdlib.git.errors import GitError
from submilli.stdlib.git.names import BRANCHES
from submilli.stdlib.git.receiving import receive_pack
from submilli.stdlib.git.transport import Advertisement, Remote

_MAX_PACK_BYTES = 4 << 30
_MAX_HAVES = 256


def fetch_objects(
    database: Database,
    remote: Remote,
    offer: Advertisement,
    ids: Iterable[str],
    depth: int | None = None,
) -> None:
    """Afterwards the database has each of `ids`, with its history to `depth`. No ref moves."""
    wants = sorted({id for id in ids if id not in database.objects})
    if not wants:
        return
    free = database.folder.free_space()
    limit = _MAX_PACK_BYTES if free is None else max(free // 2, 0)
    remote.shallow |= database.shallow
    pack = remote.pack(offer, wants, _haves(database), sorted(database.shallow), limit, depth)
    try:
        with closing(pack):
            cut_off = receive_pack(database.objects, pack, remote.shallow)
    except TooLarge:
        bound = "the most for one fetch" if free is None else "half of the free `size_limit`"
        raise GitError(
            f"the remote sends more than {limit:,} bytes, {bound}; name one branch, or make room"
        ) from None
    if cut_off:
        database.cut_history_at(cut_off)
    for id in wants:
        if id not in database.objects:
            raise GitError(f"the remote did not send the commit {id}")


def _haves(database: Database) -> list[str]:
    """Every tip, and the latest commits behind them in case the remote knows none of the tips."""
    refs = database.refs
    tips = [*refs.below("refs/remotes/").values(), *refs.below(BRANCHES).values()]
    recent = [commit.id for commit in islice(database.history(tips), _MAX_HAVES)]
    return list(dict.fromkeys(recent + tips))
