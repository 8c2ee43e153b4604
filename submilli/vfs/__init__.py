"""The program's filesystem: guest paths over host directories.

Every path is walked one directory descriptor at a time, so no link leads out of its volume, not
even one swapped in midway. No message holds a host path. A write that fails changes nothing.
"""

from submilli.vfs.costs import Costs
from submilli.vfs.directories import Entry
from submilli.vfs.errors import BadLink, FileError, NotFound, QuotaExceeded, ReadOnly, VolumeError
from submilli.vfs.files import Files
from submilli.vfs.filesystem import Filesystem
from submilli.vfs.paths import is_protected, normalize
from submilli.vfs.place import Place
from submilli.vfs.reader import Reader
from submilli.vfs.subtree import Subtree, Transaction
from submilli.vfs.volume import Attachment, Volume, declare_volumes
from submilli.vfs.writer import Writer

__all__ = [
    "Attachment",
    "BadLink",
    "Costs",
    "Entry",
    "FileError",
    "Files",
    "Filesystem",
    "NotFound",
    "Place",
    "QuotaExceeded",
    "ReadOnly",
    "Reader",
    "Subtree",
    "Transaction",
    "Volume",
    "VolumeError",
    "Writer",
    "declare_volumes",
    "is_protected",
    "normalize",
]
