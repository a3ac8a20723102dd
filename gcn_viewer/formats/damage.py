"""What zipfile, zlib, msgspec and NumPy raise on a damaged file."""

import zlib
from zipfile import BadZipFile

DAMAGE = ValueError, TypeError, KeyError, EOFError, OSError, RuntimeError, BadZipFile, zlib.error
