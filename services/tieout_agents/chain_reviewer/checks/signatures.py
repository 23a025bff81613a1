"""Compares two versions of Python sources. They are parsed, and never imported."""

import logging
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path, PurePosixPath
from typing import cast

import griffe

from tieout_agents.chain_reviewer.evidence import Unmet
from tieout_agents.chain_reviewer.evidence.changes import is_test

logging.getLogger("griffe").setLevel(logging.CRITICAL)


def breaking_changes(before: dict[str, bytes], after: dict[str, bytes]) -> list[str]:
    """Each begins with the name that it is about."""
    packages = {PurePosixPath(path).parent for path in before | after if PurePosixPath(path).name == "__init__.py"}
    old, new = modules_of(before, packages), modules_of(after, packages)
    faults = []
    try:
        for name, module in old.members.items():
            if name in new.members:
                found = griffe.find_breaking_changes(module, new.members[name])
                faults += [explained(breakage) for breakage in found if breakage.obj.name != "__version__"]
                faults += hidden_breaks(module, new.members[name])
            elif not name.startswith("_"):
                faults.append(f"{name} (module was removed)")
    except (griffe.GriffeError, RecursionError) as error:
        raise Unmet("The imports in the sources could not be followed.") from error
    return faults


def explained(breakage: griffe.Breakage) -> str:
    parameters = (value for value in (breakage.old_value, breakage.new_value) if isinstance(value, griffe.Parameter))
    name = next((f": {parameter.name}" for parameter in parameters), "")
    return f"{breakage.obj.path} ({breakage.kind.value.lower()}{name})"


def hidden_breaks(old: griffe.Object | griffe.Alias, new: griffe.Object | griffe.Alias) -> Iterator[str]:
    """What griffe lets by: a name now imported from somewhere unseen, and a function called in another way."""
    for name, was in old.members.items():
        if was.is_public and name in new.members and is_seen(was):
            now = new.members[name]
            if not is_seen(now):
                yield f"{was.path} (now imported from outside the sources)"
            elif was.is_function and (was.labels ^ now.labels) & {"async", "staticmethod", "classmethod"}:
                yield f"{was.path} (is called in another way)"
            elif was.is_class or (was.is_module and not was.is_alias):
                yield from hidden_breaks(was, now)


def is_seen(member: griffe.Object | griffe.Alias) -> bool:
    return member.kind is not griffe.Kind.ALIAS


def modules_of(sources: dict[str, bytes], packages: set[PurePosixPath]) -> griffe.ModulesCollection:
    loader = griffe.GriffeLoader(allow_inspection=False)
    modules = loader.modules_collection
    files = [PurePosixPath(path) for path in sources if path.endswith(".py") and not is_test(path)]
    for names, file in sorted((dotted(file, packages), file) for file in files):
        parent: griffe.Module | None = None
        for depth, name in enumerate(names, 1):
            owner = modules if parent is None else parent
            is_file = depth == len(names)
            if is_file and isinstance(owner.members.get(name), griffe.Module):
                raise Unmet(f"Two of the sources are the module {'.'.join(names)}.")
            if is_file or not isinstance(owner.members.get(name), griffe.Module):
                path, code = (file, sources[str(file)]) if is_file else (PurePosixPath(name, "__init__.py"), b"")
                owner.set_member(name, parsed(name, path, code, parent, loader))
            parent = cast(griffe.Module, owner.members[name])
    for module in list(modules.members.values()):
        loader.expand_exports(module)
        loader.expand_wildcards(module, external=False)
        loader.extensions.call("on_package", pkg=module, loader=loader)
    return modules


def dotted(file: PurePosixPath, packages: set[PurePosixPath]) -> tuple[str, ...]:
    """From the outermost package, so that a `src` folder is no part of the name."""
    root = next((folder.parent for folder in reversed(file.parents) if folder in packages), None)
    names = file.with_suffix("").relative_to(root or ("src" if file.parts[0] == "src" else "")).parts
    names = ("package", *names) if PurePosixPath() in packages else names
    return tuple(name.replace(".", "_") for name in names if name != "__init__")


def parsed(
    name: str, path: PurePosixPath, code: bytes, parent: griffe.Module | None, loader: griffe.GriffeLoader
) -> griffe.Module:
    try:
        module = griffe.visit(
            name,
            Path(path),
            decode_source(code),
            extensions=loader.extensions,
            parent=parent,
            modules_collection=loader.modules_collection,
        )
    except (SyntaxError, ValueError, RecursionError) as error:
        raise Unmet(f"{path} is not valid Python.") from error
    # With no `__all__`, what a package imports from its own modules is there to be used.
    for member in module.members.values() if module.is_init_module and module.exports is None else ():
        if isinstance(member, griffe.Alias) and member.target_path.startswith(f"{module.package.name}."):
            member.public = not member.name.startswith("_")
    return module
