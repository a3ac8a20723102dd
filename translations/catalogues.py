"""Reads, updates and compiles a language's catalogue."""

import io
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

from translations.sentences import sentences

FOLDER = Path(__file__).parent


def read(language: str) -> Catalog:
    with (FOLDER / f"{language}.po").open("rb") as file:
        return pofile.read_po(file)


def updated(catalogue: Catalog) -> Catalog:
    """With the source's sentences, in its order. New ones have no translation yet."""
    fresh = Catalog()
    for text, file in sentences():
        fresh.add(text, locations=[(file, None)])
    catalogue.update(fresh, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def write(catalogue: Catalog) -> None:
    with (FOLDER / f"{catalogue.locale}.po").open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(data := io.BytesIO(), catalogue)
    return data.getvalue()


def compiled_path(language: str) -> Path:
    return FOLDER.parent / "resources" / "locale" / language / "LC_MESSAGES" / "gcn_viewer.mo"
