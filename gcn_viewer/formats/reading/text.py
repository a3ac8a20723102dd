"""A source as text, with every kind of line end turned into one."""

import math
import re
from pathlib import Path

from charset_normalizer import from_bytes

from gcn_viewer.core.limits import MAX_FILE_BYTES
from gcn_viewer.core.messages import Message
from gcn_viewer.formats.reading.source import Reading, as_options

# With more candidates, short Shift-JIS files are taken for Korean.
ENCODINGS = {
    "utf_8": Message("UTF-8"),
    "utf_16": Message("UTF-16"),
    "cp932": Message("Shift-JIS"),
    "gb18030": Message("GBK"),
    "cp1252": Message("Western European"),
}

_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


def text_of(reading: Reading) -> str:
    path = reading.source.path
    if path:
        check_size(path, reading)
    text = _decoded(path.read_bytes(), reading) if path else reading.source.text
    text = text.lstrip("\N{BYTE ORDER MARK}").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise reading.error("It is not text, or it is UTF-16 without a byte order mark.")
    if "```" in text:
        text = _CODE_FENCE.sub("", text)
    if not text or text.isspace():
        raise reading.error("It is empty.")
    return text


def check_size(path: Path, reading: Reading) -> None:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise reading.error("It is larger than the limit of {limit:,} bytes.", limit=MAX_FILE_BYTES)


def _decoded(data: bytes, reading: Reading) -> str:
    fitting = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=math.inf)
    # Hardly any other text is valid UTF-8, however odd its names look to the detector.
    best = min(fitting, key=lambda match: match.encoding != "utf_8", default=None)
    found = best.encoding if best and best.encoding in ENCODINGS else "utf_8"
    given = reading.answer("encoding")
    options = as_options([given] if isinstance(given, str) else []) | ENCODINGS
    encoding = reading.choose(
        "encoding", Message("Encoding"), options, found, sure=found.startswith("utf")
    )
    try:
        return data.decode(encoding)
    except LookupError:
        raise reading.error("There is no encoding “{name}”.", name=encoding) from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise reading.error("This is not {name} text.", line, name=options[encoding]) from None
