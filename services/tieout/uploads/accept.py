"""Gathers a hand-off: files, folders, and the files that a summary points to."""

# Path.is_dir and Path.is_file raise on a name that is too long, and a summary may hold any word.
# ruff: noqa: PTH112, PTH113

import os
import re
from collections.abc import Iterator
from os.path import isdir, isfile, realpath
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from tieout.uploads import Uploads
from tieout.uploads.sources import Upload, fetch
from tieout_contracts.audits.accept import AFTER, BEFORE, LONE_SOURCE, MOST_FILES, is_source, is_summary
from tieout_contracts.base import Json, Refusal

SIDES = (BEFORE, AFTER)
MOST_BYTES = 200 * 2**20
CLUTTER = re.compile(r"\.git|\.hg|\.tox|\.?venv|node_modules|__pycache__|\.\w+_cache")
POINTER = re.compile(r"[\w%./-]+")
REPORT = re.compile(r"\.(diff|patch|lcov)$|(junit|test|cov|report|result)[^/]*\.(xml|json|info)$", re.IGNORECASE)


def prepare(request: Json, _: Uploads) -> Json:
    """`before` and `after` may name the sources on each side of the change, as a folder or a file."""
    request, hand_off = dict(request), HandOff()
    given = request.get("evidence") or []
    for source in given if isinstance(given, list | tuple) else [given]:
        if isinstance(source, str | os.PathLike):
            hand_off.add(Path(source))
        else:
            hand_off.uploaded.append(source)
    for side in SIDES:
        if isinstance(request.get(side), str | os.PathLike):
            hand_off.add_side(Path(request.pop(side)), side)
    files = {"evidence": [*hand_off.uploaded, *hand_off.files.values()]}
    return request | files | ({"unreadable": hand_off.unreadable} if hand_off.unreadable else {})


class HandOff:
    def __init__(self) -> None:
        self.uploaded: list[Any] = []
        self.files: dict[tuple[str, bool], Upload] = {}
        self.unreadable: list[str] = []
        self.size = 0

    def add(self, path: Path) -> None:
        if isdir(path):
            self.add_folder(path, path.name if path.name in SIDES else "")
            return
        upload = self.add_file(path, name_of(path))
        if upload and (is_summary(upload.name) or path.suffix == ".txt"):
            self.follow(upload.content.decode(errors="replace"), path.parent)

    def add_side(self, path: Path, side: str) -> None:
        if isdir(path):
            self.add_folder(path, side)
        else:
            self.add_file(path, f"{side}/{LONE_SOURCE if path.suffix == '.py' else path.name}")

    def add_file(self, path: Path, name: str, within: Path | None = None) -> Upload | None:
        try:
            if within and not (is_inside(path, within) and path.is_file()):
                raise Refusal("It is outside the hand-off's folder.")
            upload = Upload(name, fetch(os.fspath(path)).content)
        except Refusal, OSError:
            self.unreadable.append(name)
            return None
        self.files.setdefault((realpath(path), is_source(name)), upload)
        self.size += len(upload.content)
        if len(self.files) > MOST_FILES or self.size > MOST_BYTES:
            raise Refusal(f"The evidence passes the limit of {MOST_FILES} files or {MOST_BYTES // 2**20} MB.")
        return upload

    def add_folder(self, folder: Path, prefix: str) -> None:
        for path in self.walk(folder):
            name = Path(prefix, path.relative_to(folder)).as_posix()
            upload = self.add_file(path, name, within=folder)
            if upload and is_summary(name):
                self.follow(upload.content.decode(errors="replace"), path.parent)

    def walk(self, folder: Path) -> Iterator[Path]:
        for parent, folders, names in os.walk(folder, onerror=lambda _: self.unreadable.append(folder.name)):
            folders[:] = sorted(name for name in folders if not CLUTTER.fullmatch(name))
            yield from (Path(parent, name) for name in sorted(names))

    def follow(self, summary: str, folder: Path) -> None:
        """Takes what the summary names inside its own folder tree, but no hidden file."""
        for pointer in dict.fromkeys(unquote(word).rstrip(".") for word in POINTER.findall(summary)):
            path = folder / pointer
            if not {".", "/"} & set(pointer) or any(re.match(r"\.[^.]", part) for part in Path(pointer).parts):
                continue
            if path.name in SIDES and isdir(path) and is_inside(path, folder):
                self.add_folder(path, path.name)
            elif REPORT.search(pointer) or (isfile(path) and is_inside(path, folder)):
                self.add_file(path, Path(pointer).as_posix() if ".." not in pointer else path.name, within=folder)


def name_of(path: Path) -> str:
    """A Python file keeps the side that its folder gives it."""
    sides = [place for place, part in enumerate(path.parts) if part in SIDES]
    if path.suffix == ".py" and sides:
        return Path(*path.parts[sides[-1] :]).as_posix()
    return path.name


def is_inside(path: Path, folder: Path) -> bool:
    return "\0" not in str(path) and Path(realpath(path)).is_relative_to(realpath(folder))
