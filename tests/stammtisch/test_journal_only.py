"""Only scoring's services write a sheet, so that its history, version and results never fall behind."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WRITES = {
    "create",
    "get_or_create",
    "update_or_create",
    "bulk_create",
    "bulk_update",
    "update",
    "save",
    "save_fields",
    "delete",
}
ROWS = {"Sheet", "Seat", "Deal", "Change", "sheet", "sheets", "seats", "deals", "changes"}
NOT_THE_PRODUCT = {"tests", "benchmarks", "training", "engine", "migrations"}
WRITERS = "scoring/services/"


def receiver(node):
    """Returns the name of what a chain of calls works on: `club.sheets.filter().update` gives `sheets`."""
    while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        node = node.func.value
    if isinstance(node, ast.Attribute):
        return receiver(node.value) if node.attr == "objects" else node.attr
    return node.id if isinstance(node, ast.Name) else None


def is_write(call):
    if isinstance(call.func.value, ast.Name) and call.func.value.id == "Rows":  # of core.bulk
        return any(isinstance(each, ast.Name) and each.id in ROWS for each in ast.walk(call.args[0]))
    is_of_a_dict = call.func.attr == "update" and call.args
    return call.func.attr in WRITES and receiver(call) in ROWS and not is_of_a_dict


def writes_in(source):
    return [
        call.lineno
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and is_write(call)
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Change.objects.bulk_create(lines)",
        "sheets.exclude(twice=True).update(twice=True)",
        "table.sheet.save()",
        "Rows.like(Deal(), names, deals)",
        "Rows.of(Sheet, sheets)",
        "sheet.deals.filter(number=3).delete()",
    ],
)
def test_a_write_is_recognised(line):
    assert writes_in(line) == [1]


def test_only_scorings_services_write_sheets():
    found = [
        f"{name}:{line}"
        for package in ROOT.glob("*/__init__.py")
        for path in package.parent.rglob("*.py")
        if NOT_THE_PRODUCT.isdisjoint((name := path.relative_to(ROOT)).parts)
        if not name.as_posix().startswith(WRITERS)
        for line in writes_in(path.read_text(encoding="utf-8"))
    ]
    assert found == []
