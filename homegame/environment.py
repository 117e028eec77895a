"""What must exist before the settings load: the data folder and the secret key."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def data_dir() -> Path:
    chosen = os.environ.get("HOMEGAME_DATA_DIR")
    return (
        Path(chosen).expanduser().resolve() if chosen else platformdirs.user_data_path("homegame")
    )


def prepare() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "homegame.settings")
    folder = data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        if not os.environ.get("HOMEGAME_SECRET_KEY"):
            with FileLock(folder / "lock"):  # Processes that start together must share one key.
                os.environ["HOMEGAME_SECRET_KEY"] = _secret_key(folder / "secret-key")
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be written ({error.strerror}). "
            "Set HOMEGAME_DATA_DIR to one that can."
        ) from error


def _secret_key(path: Path) -> str:
    if not path.exists() or not path.stat().st_size:
        # Written aside and renamed, so that a crash never leaves half a key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(48))
        Path(draft.name).replace(path)
    return path.read_text().strip()
