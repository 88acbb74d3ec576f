"""A club's own season formula: arithmetic on a player's figures, and nothing else."""

import ast
import operator
import re
from collections.abc import Mapping
from decimal import Context, Decimal, localcontext

from simpleeval import SimpleEval

MOST_CHARACTERS = 200
LARGEST = 10**12

# With the German word for each.
NAMES = {
    "total": "summe",
    "average": "schnitt",
    "best": "beste",
    "series": "serien",
    "counted": "gewertet",
    "offered": "angeboten",
    "missed": "verpasst",
    "won": "gewonnen",
    "lost": "verloren",
}
_FUNCTIONS = {"min": min, "max": max, "abs": abs}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_COMPARISONS = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
}
_NODES = (ast.BinOp, ast.UnaryOp, ast.IfExp, ast.Compare, ast.Load, *_OPERATORS, *_COMPARISONS)
_AS_TYPED = str.maketrans(
    {"×": "*", "·": "*", "÷": "/", ":": "/", "−": "-", "–": "-", "^": "**", "²": "**2", ";": ", "}
)
# Fixed digits and a bounded exponent keep every step quick, whatever is typed.
_ARITHMETIC = Context(prec=28, Emax=60, Emin=-60)


class BadExpression(Exception):
    def __init__(self, code: str, part: str = "") -> None:
        super().__init__(code, part)
        self.code, self.part = code, part


class _Evaluator(SimpleEval):  # type: ignore[misc]
    def _eval(self, node: ast.AST) -> Decimal:
        """Every value is a Decimal, a comparison's too: Python's own integers have no bound."""
        return Decimal(str(node.value)) if isinstance(node, ast.Constant) else Decimal(super()._eval(node))


class Expression:
    def __init__(self, text: str) -> None:
        """Raises BadExpression if the text is not plain arithmetic on the known names."""
        if len(text) > MOST_CHARACTERS:
            raise BadExpression("too_long")
        if found := re.search(r"[\d.]*\d,\d[\d.]*", text):  # a decimal comma, or two arguments?
            raise BadExpression("comma", found[0])
        self.text = " ".join(text.translate(_AS_TYPED).lower().split())
        try:
            self.tree = ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError):
            raise BadExpression("unreadable") from None
        self._check(self.tree)
        self._evaluator = _Evaluator(operators=_OPERATORS | _COMPARISONS, functions=_FUNCTIONS)

    def value(self, figures: Mapping[str, Decimal]) -> Decimal | None:
        """Returns None if the formula has no value for these figures, as after a division by zero."""
        self._evaluator.names = {word: figures[name] for name in NAMES for word in (name, NAMES[name])}
        try:
            with localcontext(_ARITHMETIC):
                value: Decimal = self._evaluator.eval(self.text, self.tree)
        except ArithmeticError:
            return None
        return round(value, 12) if value.is_finite() and abs(value) < LARGEST else None

    def _check(self, node: ast.AST) -> None:
        parts = list(ast.iter_child_nodes(node))
        match node:
            case ast.Name(id=name):
                if name not in (*NAMES, *NAMES.values()):
                    raise BadExpression("unknown_name", name)
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in _FUNCTIONS:
                if not arguments or (len(arguments) == 1) != (name == "abs"):
                    raise BadExpression("arguments", name)
                parts = list(arguments)
            case ast.Constant(value=value) if type(value) in (int, float):
                pass
            case _ if not isinstance(node, _NODES):
                raise BadExpression("not_arithmetic", ast.unparse(node) or self.text)
        for part in parts:
            self._check(part)
