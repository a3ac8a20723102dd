"""Nothing that users read may stay English in Japanese."""

import ast
import re
from string import Formatter

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QLabel

from translations import catalogues
from translations.sentences import SOURCE, templates_in

JAPANESE = catalogues.updated(catalogues.read("ja"))
TWO_WORDS = re.compile(r"\b[A-Za-z][a-z]+ [a-z]{2,}\b")
# These write other programs' languages, or match what those print.
NOT_FOR_READING = "formats/scripts/", "core/engine/library_code.py", "formats/writing/graphs.py"
NO_SENTENCES = re.compile(
    r"gcn-viewer \w+|edge weights|Parameter containing|Extra data|.*# source target.*|% !TeX.*",
    re.DOTALL,
)


def placeholders(text):
    return {field[1:3] for field in Formatter().parse(text) if field[1]}


def test_every_sentence_is_translated():
    assert [message.id for message in JAPANESE if not message.string] == []


def test_translations_keep_their_placeholders():
    sentences = (message for message in JAPANESE if message.id)
    assert [
        each.id for each in sentences if placeholders(each.id) != placeholders(each.string)
    ] == []


def test_the_compiled_catalogue_is_current():
    assert catalogues.compiled_path("ja").read_bytes() == catalogues.compiled(JAPANESE)


def test_no_words_in_the_source_bypass_the_catalogue():
    def unmarked(tree):
        comments = (node.value for node in ast.walk(tree) if isinstance(node, ast.Expr))
        marked = {*templates_in(tree), *comments}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and node not in marked:
                yield str(node.value)

    found = [
        (path.name, text)
        for path in SOURCE.rglob("*.py")
        if not path.relative_to(SOURCE).as_posix().startswith(NOT_FOR_READING)
        for text in unmarked(ast.parse(path.read_text(encoding="utf-8")))
        if TWO_WORDS.search(text) and not NO_SENTENCES.fullmatch(text)
    ]
    assert found == []


def test_the_window_changes_its_language_and_keeps_its_work(start):
    user = start()
    user.click_cell(user.open_tab(0), 0, 0)
    user.type("5\n")
    user.go_to("Normalise")
    user.choose("View", "Language", "日本語")
    assert str(user.scene.step.heading.title) == "正規化"
    assert (user.matrix("X")[0][0], user.window.document.modified) == (5, True)
    english = {message.id for message in JAPANESE if message.id and message.id != message.string}
    shown = {
        each.text()
        for kind in (QAction, QAbstractButton, QLabel)
        for each in user.window.findChildren(kind)
    }
    assert shown & english == set()
    assert str(start().scene.step.heading.title) == "入力"
