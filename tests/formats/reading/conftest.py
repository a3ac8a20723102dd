import pytest


@pytest.fixture
def file(tmp_path):
    """Writes text or bytes to a file and returns its path."""

    def file(content, name="graph.csv", encoding="utf-8"):
        (path := tmp_path / name).write_bytes(
            content if isinstance(content, bytes) else content.encode(encoding)
        )
        return path

    return file
