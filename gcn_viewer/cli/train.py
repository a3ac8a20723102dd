"""gcn-viewer train: trains, saves the result, and prints its measures."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gcn_viewer.cli.inputs import parser_with_inputs, read_inputs
from gcn_viewer.cli.output import BAD_INPUT, note
from gcn_viewer.cli.progress import progress_line
from gcn_viewer.core.messages import InputError, tr
from gcn_viewer.core.training.outcome import train
from gcn_viewer.core.training.setup import has_own_weights
from gcn_viewer.formats.project_file import SUFFIX, save

_SETTINGS = "optimiser", "learning_rate", "dropout", "weight_decay", "epochs", "patience", "seed"


def parser() -> ArgumentParser:
    parser = parser_with_inputs(
        "gcn-viewer train", tr("Train on the nodes' classes, and save the result.")
    )
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="PROJECT", help=tr("the .gcnv file to write"))
    add("--json", action="store_true", help=tr("print one JSON object"))
    add("--seed", type=int, metavar="N", help=tr("of new weights, dropout and a drawn split"))
    add("--epochs", type=int, metavar="N")
    add("--optimiser", choices=("sgd", "adam"))
    add("--learning-rate", type=float, metavar="RATE")
    add("--dropout", type=float, metavar="SHARE")
    add("--weight-decay", type=float, metavar="RATE", help=tr("of every parameter"))
    add(
        "--patience",
        type=int,
        metavar="N",
        help=tr("stop after N epochs with no lower validation loss"),
    )
    return parser


def run(options: Namespace) -> int:
    if options.out.suffix.lower() not in ("", SUFFIX):
        raise InputError(
            "Training writes a project, so --out ends in {suffix}. Other formats come from export.",
            suffix=SUFFIX,
        )
    project, report = read_inputs(options)
    if not has_own_weights(project):
        report.forget_stand_ins()
    note(report.lines(settled_too=False))
    with progress_line():
        result = train(project, **{name: getattr(options, name) for name in _SETTINGS})
    options.out.parent.mkdir(parents=True, exist_ok=True)
    save(result.project, options.out)
    if options.json:
        print(json.dumps(result.measures | {"diverged": result.has_diverged}))
    else:
        for name, value in result.measures.items():
            print(f"{name:<21}{'–' if value is None else f'{value:.4g}'}")
    note([*map(str, result.notes)])
    return BAD_INPUT if result.has_diverged else 0
