"""What a change did to each file."""

import codecs
import difflib
import posixpath
import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from unidiff.errors import UnidiffParseError
from unidiff.patch import Hunk, Line, PatchedFile, PatchSet

NO_FILE = "/dev/null"
OLD_ROOT, NEW_ROOT = re.compile(r"(a|c|i|old|orig|before)/"), re.compile(r"(b|i|w|new|after)/")
TEST_FILE = re.compile(r"(^|/)(tests?|__tests__)/|(^|/)(test_[^/]*|conftest\.py)$|[._](test|spec)\.\w+$")
PROSE_SUFFIXES = {".md", ".rst", ".txt", ".adoc"}
DATA_SUFFIXES = {
    *(".json", ".jsonl", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".lock", ".csv", ".xml", ".typed", ".mk"),
    *(".html", ".css", ".svg", ".png", ".jpg", ".gif", ".pdf", ".xlsx"),
}
BARE_NAMES = "README|CHANGELOG|LICEN[CS]E|CONTRIBUTING|CODEOWNERS|Makefile|Dockerfile"


@dataclass(frozen=True)
class Change:
    old: str | None
    """Null for a new file."""
    new: str | None
    """Null for a deleted file."""
    hunks: tuple[Hunk, ...] = ()
    is_binary: bool = False

    @property
    def path(self) -> str:
        return self.new or self.old or ""

    @property
    def paths(self) -> list[str]:
        """Both names of a file that was moved."""
        return [path for path in dict.fromkeys((self.old, self.new)) if path]

    @property
    def added(self) -> list[Line]:
        return [line for hunk in self.hunks for line in hunk if line.is_added]

    @property
    def removed(self) -> list[Line]:
        return [line for hunk in self.hunks for line in hunk if line.is_removed]

    @property
    def alters_content(self) -> bool:
        """More than white space."""
        added, removed = ("".join(line.value for line in lines).split() for lines in (self.added, self.removed))
        return self.is_binary or added != removed

    @property
    def text(self) -> str:
        return f"--- {self.old or NO_FILE}\n+++ {self.new or NO_FILE}\n{''.join(map(str, self.hunks))}"


def is_test(path: str) -> bool:
    return bool(TEST_FILE.search(path))


def is_code(path: str) -> bool:
    """Whatever is not known to be prose, data or settings."""
    file = PurePosixPath(path)
    if file.suffix:
        return file.suffix.lower() not in PROSE_SUFFIXES | DATA_SUFFIXES
    return not re.fullmatch(rf"\..*|{BARE_NAMES}", file.name)


def changes_in(diff: str) -> list[Change]:
    try:
        patch = PatchSet(diff)
    except UnidiffParseError as error:
        raise ValueError("not a unified diff") from error
    # The parser passes over whatever it does not know: garbage, a merge's hunks, lines past the end of a hunk.
    body = diff.partition("\n+++ ")[2]
    if not patch or re.search(r"^(Only in |diff --c|@@@)", diff, re.MULTILINE):
        raise ValueError("not a whole unified diff")
    if len(re.findall(r"^\+(?!\+\+ )", body, re.MULTILINE)) > patch.added:
        raise ValueError("added lines outside a hunk")
    if any(
        not file and not str(file.patch_info or "").startswith("diff --git") and not file.is_binary_file
        for file in patch
    ):
        raise ValueError("a file with no hunks")
    return [change_to(file) for file in patch]


def change_to(file: PatchedFile) -> Change:
    old = path_in(file.source_file, file.source_timestamp if file.is_added_file else None)
    new = path_in(file.target_file, file.target_timestamp if file.is_removed_file else None)
    if old != new and (not old or OLD_ROOT.match(old)) and (not new or NEW_ROOT.match(new)):
        old, new = (path and path.partition("/")[2] for path in (old, new))
    return Change(old, new, tuple(file), file.is_binary_file)


def path_in(header: str, timestamp: str | None) -> str | None:
    """`diff -N` dates an absent file at the epoch, and git quotes and escapes an unusual name."""
    if header == NO_FILE or (timestamp or "").startswith(("1970-01-01", "1969-12-31")):
        return None
    if header.startswith('"'):
        header = codecs.decode(header.strip('"').encode(), "unicode_escape").encode("latin-1").decode(errors="replace")
    root, slash, rest = header.removeprefix("./").partition("/")
    return root + slash + (posixpath.normpath(rest) if rest else "")


def changes_between(before: dict[str, bytes], after: dict[str, bytes]) -> list[Change]:
    return [
        Change(
            path if path in before else None,
            path if path in after else None,
            *difference(before.get(path, b""), after.get(path, b"")),
        )
        for path in sorted(before | after)
        if before.get(path) != after.get(path)
    ]


def difference(old: bytes, new: bytes) -> tuple[tuple[Hunk, ...], bool]:
    if b"\0" in old + new:
        return (), True
    lines = ([f"{line.decode(errors='replace')}\n" for line in content.splitlines()] for content in (old, new))
    patch = PatchSet(difflib.unified_diff(next(lines), next(lines), "a", "b"))
    return tuple(hunk for file in patch for hunk in file), False
