"""Opening a database and bringing its tables up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.pool import NullPool

from stoppress.resources import data_dir
from stoppress.rooms.storage import schema

# A database that has vanished must fail a request, not hold it for ever.
POSTGRES_TIMEOUTS = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
_MIGRATION_LOCK = 0x53544F50
_FORMS = "Use sqlite:///FILE or postgresql://USER@HOST/NAME."


class DatabaseUnusable(Exception):
    """The message tells the host what is wrong. It never holds a password."""


def default_url() -> str:
    try:
        return f"sqlite:///{data_dir() / 'stoppress.db'}"
    except OSError as error:
        cause = f"The data folder {error.filename} can't be made: {error.strerror}."
        raise DatabaseUnusable(f"{cause} Set STOPPRESS_DATA_DIR or --db.") from None


def parse_url(given: str) -> URL:
    try:
        url = make_url(given)
    except (ArgumentError, ValueError):
        raise DatabaseUnusable(f"That is not a database URL. {_FORMS}") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise DatabaseUnusable(f"Games can't be stored in {url.render_as_string()}. {_FORMS}")
    return url


def open_database(given: str) -> Engine:
    """An engine on a database with today's tables, made or migrated if need be."""
    url = parse_url(given)
    with _explained(url):
        if url.drivername == "sqlite":
            Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
        engine = _engine(url)
        with engine.begin() as connection:
            _migrate(connection)
    return engine


@contextmanager
def open_existing(given: str) -> Iterator[Connection]:
    """For reading: a mistyped file name must not pass for an empty database, or get tables."""
    url = parse_url(given)
    if url.drivername == "sqlite" and not Path(str(url.database)).is_file():
        raise DatabaseUnusable(f"There is no database at {url.database}.")
    if _is_anothers(url):
        raise DatabaseUnusable(f"The database {_shown(url)} holds no games of Stop Press.")
    engine = open_database(given)
    try:
        with _explained(url), engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


def cause_of(error: DBAPIError) -> str:
    """The database's own words, without the statement or its values."""
    return str(error.orig).strip().partition("\n")[0]


def _is_anothers(url: URL) -> bool:
    # Not `_engine`, which would change a SQLite file's journal mode.
    timeouts = {} if url.drivername == "sqlite" else POSTGRES_TIMEOUTS
    with _explained(url):
        engine = create_engine(url, connect_args=timeouts, poolclass=NullPool)
        tables = inspect(engine).get_table_names()
    return bool(tables) and schema.moves.name not in tables


def _shown(url: URL) -> str:
    return url.set(drivername=url.get_backend_name(), query={}).render_as_string()


@contextmanager
def _explained(url: URL) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, OSError) as error:
        cause = cause_of(error) if isinstance(error, DBAPIError) else error.strerror
        raise DatabaseUnusable(f"The database {_shown(url)} can't be used: {cause}") from None


def _engine(url: URL) -> Engine:
    if url.drivername != "sqlite":
        return create_engine(url, connect_args=POSTGRES_TIMEOUTS, pool_pre_ping=True)
    engine = create_engine(url)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # FULL syncs each commit, so an acknowledged move outlives a power cut too.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    # One worker migrates while the others wait, and a kill half way leaves no half schema.
    if connection.dialect.name == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
    else:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", f"{__package__}:migrations")
    try:
        command.upgrade(config, "head")
    except CommandError:
        message = "The database was written by a later release. Upgrade Stop Press to open it."
        raise DatabaseUnusable(message) from None
