"""gcn-viewer train"""

import json
from argparse import Namespace

from gcn_viewer.cli.progress import progress_line
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.training.outcome import Trained, train
from gcn_viewer.formats.project_file import SUFFIX, save

_SETTINGS = "optimiser", "learning_rate", "dropout", "weight_decay", "epochs", "patience", "seed"


def trained(project: Project, options: Namespace) -> Trained:
    """Saves the result, also that of a run which has diverged, and prints its measures."""
    if options.out.suffix.lower() not in ("", SUFFIX):
        raise InputError(
            "Training writes a project, so --out ends in {suffix}. Other formats come from export.",
            suffix=SUFFIX,
        )
    with progress_line():
        result = train(project, **{name: getattr(options, name) for name in _SETTINGS})
    options.out.parent.mkdir(parents=True, exist_ok=True)
    save(result.project, options.out)
    if options.json:
        print(json.dumps(result.measures | {"diverged": result.has_diverged}))
    else:
        for name, value in result.measures.items():
            print(f"{name:<21}{'–' if value is None else f'{value:.4g}'}")
    return result
