"""A backup is a gzipped SQLite database, whichever database the site runs on.

So one file moves a site either way, an old one is brought up to date by the ordinary migrations,
and gzip's checksum finds any damage before a row is touched.
"""

import gzip
import os
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.db.utils import ConnectionHandler
from django.utils import timezone

from clubs.models import Club, User
from clubs.rules.refusal import Refusal
from homegame.variables import SQLITE

SQLITE_HEADER = b"SQLite format 3\0"
ROWS_AT_ONCE = 1000


def write(path: Path) -> None:
    """Save the site as it is at one instant. The file appears whole or not at all."""
    if not is_set_up():
        raise Refusal("There is no site here to back up. Is HOMEGAME_DATA_DIR right?")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent} to save the backup in.")
    if path.exists() and not _may_be_replaced(path):
        raise Refusal(f"{path} exists and is not a backup, so it was left alone.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".homegame-") as scratch:
        database, draft = Path(scratch, "database"), Path(scratch, "draft")
        _snapshot(database)
        draft.touch(mode=0o600)  # It holds every secret link.
        with database.open("rb") as plain, draft.open("wb") as file:
            with gzip.GzipFile("homegame.sqlite3", "wb", 6, file) as packed:
                shutil.copyfileobj(plain, packed)
            file.flush()
            os.fsync(file)
        draft.replace(path)


def keep(occasion: str) -> Path:
    """Back up into the data folder, before a step that the operator may regret."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    write(path := folder / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3.gz")
    return path


@contextmanager
def opened(path: Path) -> Iterator[str]:
    """Unpack a backup, check it and bring it up to date. Gives its database's alias."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".homegame-") as scratch:
        database = Path(scratch, "database")
        with _attached(database) as copy:
            try:
                with gzip.open(path) as packed, database.open("wb") as plain:
                    shutil.copyfileobj(packed, plain)
                _check(path, copy)
            except (gzip.BadGzipFile, EOFError, zlib.error, DatabaseError) as error:
                raise Refusal(f"{path} is damaged, or is not a backup ({error}).") from error
            call_command("migrate", database=copy, interactive=False, verbosity=0)
            yield copy


def load(copy: str) -> None:
    """Replace all that the site holds with an opened backup, in one transaction."""
    _copy_rows(copy, DEFAULT_DB_ALIAS)


def is_set_up(alias: str = DEFAULT_DB_ALIAS) -> bool:
    return Club._meta.db_table in connections[alias].introspection.table_names()


def holds_data() -> bool:
    return is_set_up() and (User.objects.exists() or Club.objects.exists())


def is_behind(alias: str = DEFAULT_DB_ALIAS) -> bool:
    """Whether this version of Homegame has migrations that the database lacks."""
    loader = MigrationLoader(connections[alias])
    return bool(set(loader.graph.nodes) - set(loader.applied_migrations))


def is_ahead(alias: str = DEFAULT_DB_ALIAS) -> bool:
    """Whether a later version of Homegame has migrated the database."""
    loader = MigrationLoader(connections[alias])
    return bool(set(loader.applied_migrations) - set(loader.disk_migrations))


def _may_be_replaced(path: Path) -> bool:
    """An empty file or an earlier backup may. A slip must not cost anything else."""
    if not path.is_file():
        return False
    try:
        with gzip.open(path) as packed:
            return packed.read(len(SQLITE_HEADER)) in (b"", SQLITE_HEADER)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def _check(path: Path, copy: str) -> None:
    with connections[copy].cursor() as cursor:
        (verdict,) = cursor.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise DatabaseError(verdict)
    if not is_set_up(copy):
        raise DatabaseError("it holds no site")
    if is_ahead(copy):
        raise Refusal(f"{path} was made by a later version of Homegame. Upgrade first.")
    connections[copy].check_constraints()


def _snapshot(database: Path) -> None:
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(database)) as target, connection.wrap_database_errors:
            connection.connection.backup(target)
        return
    if is_behind() or is_ahead():
        raise Refusal("Another version of Homegame last ran this database. Back up with that one.")
    with _attached(database) as copy:
        call_command("migrate", database=copy, interactive=False, verbosity=0)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            _copy_rows(DEFAULT_DB_ALIAS, copy)


@contextmanager
def _attached(database: Path) -> Iterator[str]:
    copy = database.parent.name
    config: dict[str, Any] = {"ENGINE": SQLITE, "NAME": database}
    config["OPTIONS"] = {"init_command": "PRAGMA synchronous=OFF"}  # It is only scratch.
    connections[copy] = ConnectionHandler({DEFAULT_DB_ALIAS: {}, copy: config})[copy]
    try:
        yield copy
    finally:
        connections[copy].close()
        del connections[copy]


def _copy_rows(source: str, target: str) -> None:
    """Keys are checked at commit, so the order of the tables does not matter."""
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    operations, tables = connections[target].ops, [model._meta.db_table for model in models]
    with transaction.atomic(target), connections[target].cursor() as cursor:
        for statement in operations.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        for statement in operations.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    """Not `bulk_create`, which restamps times, nor `dumpdata`, which rounds them."""
    into = connections[target]
    fields = [field for field in model._meta.local_fields if not field.generated]
    table = into.ops.quote_name(model._meta.db_table)
    columns = ", ".join(into.ops.quote_name(str(field.column)) for field in fields)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"

    def prepared(row: tuple[Any, ...]) -> list[Any]:
        return [field.get_db_prep_save(v, into) for field, v in zip(fields, row, strict=True)]

    names = [field.attname for field in fields]
    unread = every_row = model._base_manager.using(source).order_by("pk").values_list("pk", *names)
    with into.cursor() as cursor:
        while rows := list(unread[:ROWS_AT_ONCE]):
            cursor.executemany(insert, [prepared(row[1:]) for row in rows])
            unread = every_row.filter(pk__gt=rows[-1][0])
