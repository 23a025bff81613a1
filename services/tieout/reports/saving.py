"""Writes one run's files to a folder, never mixed with an earlier run's and never over a user's own."""

import hashlib
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from tieout_contracts.base import Contract, Digest, Refusal

MANIFEST = "manifest.json"
Files = Mapping[str, str | bytes]
InnerPath = Annotated[str, Field(pattern=r"^(\w[\w.-]*/)?\w[\w.-]*$")]


class Manifest(Contract):
    """The SHA-256 digest of each file that a run wrote."""

    written_by: Literal["tieout"]
    files: dict[InnerPath, Digest]


def with_manifest(files: Files) -> dict[str, bytes]:
    contents = {
        name: content.encode(errors="replace") if isinstance(content, str) else content
        for name, content in files.items()
    }
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
    return {MANIFEST: Manifest(written_by="tieout", files=digests).model_dump_json(indent=1).encode()} | contents


def recorded(folder: Path) -> dict[str, str]:
    try:
        return Manifest.model_validate_json((folder / MANIFEST).read_bytes()).files
    except FileNotFoundError, NotADirectoryError, ValidationError:
        return {}


def changed(folder: Path) -> list[str]:
    """The recorded files that are gone, or are not as they were written."""
    return [
        name
        for name, digest in recorded(folder).items()
        if not (folder / name).is_file() or hashlib.sha256((folder / name).read_bytes()).hexdigest() != digest
    ]


def save(files: Files, folder: Path) -> Path | None:
    """Replaces the earlier run's files. If any was edited they are all kept, in the folder that is returned."""
    contents = with_manifest(files)
    with writing_to(folder):
        earlier = earlier_files(folder)
        if taken := [name for name in contents if name not in earlier and (folder / name).exists()]:
            raise Refusal(f"{folder / taken[0]} is not a file that Tieout wrote. Move it, or choose another --out.")
        folder.mkdir(parents=True, exist_ok=True)
        # Everything is written aside first, so that a full disk leaves the earlier run as it was.
        with tempfile.TemporaryDirectory(dir=folder) as new, tempfile.TemporaryDirectory(dir=folder) as discarded:
            for name, content in contents.items():
                Path(new, name).parent.mkdir(exist_ok=True)
                Path(new, name).write_bytes(content)
            kept = set_aside(folder) if earlier.keys() & changed(folder) else None
            move(earlier_files(folder), folder, Path(discarded))
            move(contents, Path(new), folder)
    return kept


def set_aside(folder: Path) -> Path | None:
    """Moves the earlier run's files to a new subfolder, so that they cannot pass for those of a run that gave none."""
    with writing_to(folder):
        if not (earlier := earlier_files(folder)):
            return None
        kept = Path(tempfile.mkdtemp(prefix="earlier-", dir=folder))
        move(earlier, folder, kept)
    return folder / kept.name


def earlier_files(folder: Path) -> dict[str, None]:
    """The manifest comes last, so that an interrupted move leaves no file unrecorded."""
    names = recorded(folder)
    return dict.fromkeys(name for name in (*names, MANIFEST) if names and (folder / name).is_file())


def move(names: Iterable[str], source: Path, target: Path) -> None:
    for name in names:
        (target / name).parent.mkdir(exist_ok=True)
        (source / name).replace(target / name)
        if "/" in name:
            with suppress(OSError):  # It still holds other files.
                (source / name).parent.rmdir()


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"The report cannot be written to {folder}: {error.strerror}.") from error
