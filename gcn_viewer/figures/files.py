"""Pictures as PNG, SVG, PDF and GIF."""

from __future__ import annotations

import base64
import html
import io
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QBuffer, QMarginsF, QRectF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from gcn_viewer.core.messages import InputError, Message, some_of
from gcn_viewer.core.progress import aside, report_progress
from gcn_viewer.figures.pictures import Picture
from gcn_viewer.formats.examples import resource
from gcn_viewer.views.kit.fonts import FONT_FILES, undrawable

if TYPE_CHECKING:
    from PIL import Image

MOST_PIXELS = 100_000_000
_POINTS_PER_PIXEL = 0.75
_GIF_FRAMES, _GIF_FRAME_MS, _GIF_HOLD_MS, _GIF_MS_PER_LETTER = 16, 80, 1800, 35


def encoded(pictures: Sequence[Picture], suffix: str, scale: float = 1.0) -> bytes:
    """`scale` is the pixels of a PNG or GIF to each of the picture's own."""
    require_fonts("".join(picture.words for picture in pictures))
    match suffix.lower():
        case ".pdf":
            return _pdf(pictures)
        case ".svg":
            return _svg(pictures[0])
        case ".gif":
            return _gif(pictures, scale)
        case ".png":
            return aside(partial(_saved, _for_pillow(image_of(pictures[0], scale)), "PNG"))
    raise InputError(
        "A picture is written as .pdf, .svg, .png or .gif, not as “{suffix}”.", suffix=suffix
    )


def require_fonts(text: str) -> None:
    if missing := undrawable(text):
        raise InputError(
            "No installed font has {characters}. For Japanese, install Noto Sans CJK (on Debian "
            "or Ubuntu: fonts-noto-cjk).",
            characters=some_of(missing),
        )


def image_of(picture: Picture, scale: float, progress: float = 1.0) -> QImage:
    size = picture.size * scale
    if not (scale > 0 and size.height() >= 1 and size.width() * size.height() <= MOST_PIXELS):
        raise InputError(
            "The scale must be above 0, and give at most {limit:,} pixels.", limit=MOST_PIXELS
        )
    image = QImage(size.toSize(), QImage.Format.Format_RGB32)
    image.fill(picture.background)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        picture.draw(painter, progress)
    return image


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def _pages(pictures: Sequence[Picture]) -> Iterator[Picture]:
    for done, picture in enumerate(pictures):
        report_progress(Message("Drawing"), done, len(pictures))
        yield picture


def _pdf(pictures: Sequence[Picture]) -> bytes:
    writer = QPdfWriter(buffer := _buffer())
    writer.setCreator("GCN Viewer")
    writer.setResolution(96)
    writer.setPageSize(
        QPageSize(
            pictures[0].size * _POINTS_PER_PIXEL,
            QPageSize.Unit.Point,
            "",
            QPageSize.SizeMatchPolicy.ExactMatch,
        )
    )
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        for number, picture in enumerate(_pages(pictures)):
            if number:
                writer.newPage()
            picture.draw(painter)
    return bytes(buffer.data().data())


def _svg(picture: Picture) -> bytes:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer := _buffer())
    generator.setResolution(96)
    generator.setSize(picture.size.toSize())
    generator.setViewBox(QRectF(0, 0, picture.size.width(), picture.size.height()))
    generator.setTitle("GCN Viewer")
    with QPainter(generator) as painter:
        picture.draw(painter)
    text = bytes(buffer.data().data()).decode()
    letters = html.unescape("".join(re.findall(r">([^<]+)</text>", text)))
    faces = aside(
        lambda: "".join(_font_face(name, *face, letters) for name, face in FONT_FILES.items())
    )
    return text.replace("<defs>", f"<defs>\n<style>{faces}</style>", 1).encode()


def _font_face(name: str, family: str, weight: int, text: str) -> str:
    """The glyphs that are used, so that the picture looks the same where the font is missing."""
    from fontTools import subset

    options = subset.Options(
        layout_features=["kern"], drop_tables=["MATH", "DSIG", "FFTM"], hinting=False, flavor="woff"
    )
    with resource("fonts", name).open("rb") as file:
        face = subset.load_font(file, options, lazy=True)
        cutter = subset.Subsetter(options)
        cutter.populate(text="".join(set(text)))
        cutter.subset(face)
        subset.save_font(face, data := io.BytesIO(), options)
    source = base64.b64encode(data.getvalue()).decode()
    address = f"data:font/woff;base64,{source}"
    return f"@font-face{{font-family:'{family}';font-weight:{weight};src:url({address})}}\n"


def _gif(pictures: Sequence[Picture], scale: float) -> bytes:
    frames, durations = [], []
    for done, picture in enumerate(pictures):
        count, own = _GIF_FRAMES * picture.moves, []
        for progress in (*(at / count for at in range(count)), 1.0):
            report_progress(Message("Drawing"), done + progress, len(pictures))
            own.append(_for_pillow(image_of(picture, scale, progress)))
        frames += aside(partial(_in_one_palette, own))
        durations += [_GIF_FRAME_MS] * count + [_GIF_HOLD_MS + _GIF_MS_PER_LETTER * picture.reading]
    options = {"save_all": True, "append_images": frames[1:], "duration": durations, "loop": 0}
    return aside(partial(_saved, frames[0], "GIF", **options))


def _in_one_palette(frames: Sequence[Image.Image]) -> list[Image.Image]:
    """So that what keeps still neither flickers nor is stored again."""
    from PIL import Image

    palette = frames[-1].quantize(255, Image.Quantize.MAXCOVERAGE)
    return [each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames]


def _for_pillow(image: QImage) -> Image.Image:
    from PIL import Image

    size = image.width(), image.height()
    return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "BGRX")


def _saved(image: Image.Image, kind: str, **options: Any) -> bytes:
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()
