"""What every page that shows a structure needs, and the files that it can be saved as."""

from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from clock.forms.editor import inputs_for
from clock.rules import writer
from clock.rules.sheet import Sheet
from clock.rules.structure import Structure

FILE_TYPES = {
    "txt": ("text/plain", writer.as_text),
    "csv": ("text/csv", writer.as_csv),
}


def shown(sheet: Sheet, name: str = "") -> dict[str, Any]:
    """The context of clock/sheet.html. `query` reopens the structure in any editor."""
    inputs = inputs_for(
        sheet.structure,
        name=name,
        stack=f"{sheet.stack:,}",
        players=sheet.players,
        start=f"{sheet.start:%H:%M}",
    )
    stack = _("Starting stack %s") % f"{sheet.stack:,}"
    return {
        "sheet": sheet,
        "name": name,
        "query": inputs.urlencode(safe=",/:"),
        "notice": writer.as_notice(sheet.structure, "\n".join(filter(None, [name, stack]))),
    }


def download(structure: Structure, name: str, extension: str) -> HttpResponse:
    content_type, write = FILE_TYPES[extension]
    filename = f"{slugify(name, allow_unicode=True) or 'structure'}.{extension}"
    response = HttpResponse(write(structure), f"{content_type}; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response
