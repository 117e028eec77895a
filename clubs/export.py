"""All of a club's data in one archive: exact in JSON, and again as tables for a spreadsheet."""

import csv
import io
import json
from datetime import datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Field, QuerySet
from django.template.loader import render_to_string

from clubs import belongings
from clubs.models import Club, User
from clubs.storage import ValueField

Table = tuple[list[str], list[tuple[Any, ...]]]


def tables(club: Club) -> dict[str, Table]:
    return {rows.model._meta.label_lower: _table(rows) for rows in belongings.of(club)}


def archive(club: Club, found: dict[str, Table], now: datetime) -> bytes:
    whole = {
        name: [dict(zip(columns, row, strict=True)) for row in rows]
        for name, (columns, rows) in found.items()
    }
    context = {"club": club, "now": now, "price": club.currency.exact(2500)}
    with io.BytesIO() as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as folder:
            folder.writestr("README.txt", render_to_string("clubs/export.txt", context))
            folder.writestr("club.json", _json(whole))
            for name, table in found.items():
                folder.writestr(f"tables/{name}.csv", _csv(table))
        return file.getvalue()


def is_secret(field: "Field[Any, Any]") -> bool:
    """What opens a door stays behind: an archive gets passed around."""
    return field.name.endswith(("token", "secret", "tv_code"))


def _table(rows: QuerySet[Any]) -> Table:
    fields = [field for field in rows.model._meta.concrete_fields if not is_secret(field)]
    columns = [f"{f.name}__email" if f.related_model is User else f.attname for f in fields]
    found = [
        tuple(
            field.get_prep_value(value) if isinstance(field, ValueField) else value
            for field, value in zip(fields, row, strict=True)
        )
        for row in rows.values_list(*columns)
    ]
    return [column.replace("__", "_") for column in columns], found


def _csv(table: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([table[0], *(map(_cell, row) for row in table[1])])
    return text.getvalue().encode("utf-8-sig")


def _cell(value: Any) -> Any:
    if isinstance(value, dict | list):
        return _json(value)
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return f"'{value}"
    return value


def _json(value: Any) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)
