"""Notation as LaTeX that needs only amsmath."""

from gcn_viewer.core.maths.notation import (
    Brackets,
    Fraction,
    Letter,
    Link,
    Notation,
    Operator,
    Plain,
    Root,
    Row,
    Scripts,
    Word,
)

_SIGNS = str.maketrans(
    {
        "−": "-",
        "·": r"\cdot",
        "×": r"\times ",
        "≈": r"\approx",
        "∑": r"\sum",
        "π": r"\pi",
        "σ": r"\sigma",
        "α": r"\alpha",
        "ε": r"\varepsilon",
        "∇": r"\nabla ",
        "⊙": r"\odot",
        "′": "'",
        "\u2009": r"\,",
        "\u2003": r"\quad ",
    }
)
_TEXT = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "′": "'",
        "\n": " ",
        "\r": " ",
    }
)


def escaped(text: str) -> str:
    return text.translate(_TEXT)


def latex(notation: Notation) -> str:
    match notation:
        case Letter(text, accent):
            return rf"\{accent}{{{text}}}" if accent else text.translate(_SIGNS)
        case Plain(text):
            return text.translate(_SIGNS)
        case Word(text) if text.isascii() and text.isalpha():
            return rf"\mathrm{{{text}}}"  # So that a matrix needs no package.
        case Word(text):
            return rf"\text{{{escaped(text)}}}"
        case Operator(text):
            return f" {text.translate(_SIGNS)} "
        case Row(items):
            return "".join(map(latex, items))
        case Scripts(base, below, above):
            lower = f"_{{{latex(below)}}}" if below else ""
            upper = f"^{{{latex(above)}}}" if above else ""
            body = latex(base)
            return (f"{{{body}}}" if body.endswith("'") else body) + lower + upper
        case Fraction(numerator, denominator):
            return rf"\frac{{{latex(numerator)}}}{{{latex(denominator)}}}"
        case Root(body):
            return rf"\sqrt{{{latex(body)}}}"
        case Brackets(body):
            return rf"\left({latex(body)}\right)"
        case Link(body):
            return latex(body)
