"""gcn-viewer render: figures with no window."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gcn_viewer.app.display import require_libraries
from gcn_viewer.cli.inputs import FIRST_EXAMPLE, parser_with_inputs, read_inputs
from gcn_viewer.cli.output import note
from gcn_viewer.cli.progress import progress_line
from gcn_viewer.core.maths.style import DECIMALS
from gcn_viewer.core.messages import LANGUAGES, tr, use_language


def parser() -> ArgumentParser:
    parser = parser_with_inputs(
        "gcn-viewer render",
        tr("Draw a picture, slides, an animation or a worksheet."),
        FIRST_EXAMPLE,
    )
    add = parser.add_argument
    add(
        "--out",
        type=Path,
        required=True,
        metavar="FILE",
        help=tr(".pdf, .svg, .png or .gif; for a worksheet .pdf or .tex"),
    )
    add(
        "--step",
        type=int,
        metavar="N",
        help=tr("counted from 1; else all, or for a single picture the last"),
    )
    add(
        "--part",
        default="slide",
        metavar="NAME",
        help=tr("slide, canvas, or a matrix such as A_norm"),
    )
    add("--scale", type=float, help=tr("of a PNG (2) or a GIF (0.75)"))
    add("--no-lesson", action="store_true", help=tr("the steps, although the project has a lesson"))
    add("--worksheet", action="store_true", help=tr("exercises and their answers"))
    add("--seed", type=int, default=1, metavar="N", help=tr("of the worksheet"))
    add("--decimals", type=int, choices=DECIMALS, help=tr("of each number"))
    add("--exact", action="store_true", help=tr("fractions and roots"))
    add("--hats", action="store_true", help=tr("hats for tildes"))
    add("--dark", action="store_true", help=tr("light on dark"))
    add("--language", choices=LANGUAGES, help=tr("else the system's"))
    return parser


def run(options: Namespace) -> None:
    if options.language:
        use_language(options.language)
    project, report = read_inputs(options)
    note(report.lines(settled_too=False))
    require_libraries()
    from gcn_viewer.cli.drawing import draw

    with progress_line():
        draw(project, options)
    print(options.out)
