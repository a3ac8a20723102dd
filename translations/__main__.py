"""./run translations: adds new sentences to each catalogue, drops old ones, and compiles it."""

from translations import catalogues

for path in sorted(catalogues.FOLDER.glob("*.po")):
    catalogues.write(catalogue := catalogues.updated(catalogues.read(path.stem)))
    catalogues.compiled_path(path.stem).write_bytes(catalogues.compiled(catalogue))
    missing = [message.id for message in catalogue if not message.string]
    print(f"{path.name}: {len(catalogue)} sentences, {len(missing)} to translate")
