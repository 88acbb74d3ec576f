"""Downloads as their readers see them."""

import csv
import gzip
import io
import json

from django.apps import apps
from openpyxl import load_workbook


def csv_rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=";"))


def xlsx_cells(content):
    return list(load_workbook(io.BytesIO(content)).active.iter_rows())


def download(client, thing, table="", **headers):
    """A table's rows, by header."""
    things = f"{thing._meta.model_name}s"
    response = client.get(
        f"/{things}/{thing.pk}/export.csv", {"table": table} if table else {}, headers=headers
    )
    assert response.status_code == 200
    head, *rows = csv_rows(response.content)
    return [dict(zip(head, row, strict=True)) for row in rows]


def unpack(content):
    return [json.loads(line) for line in gzip.decompress(content).splitlines()]


def pack(lines):
    return io.BytesIO(gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode(), 1))


def all_stored():
    """Every row of every model."""
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()
    }
