"""Tunes the garbage collector for a process that Tieout owns."""

import atexit
import gc


def collect_seldom() -> None:
    """A workbook is many small objects that all stay alive, so the usual collections only scan them again and again."""
    gc.set_threshold(100_000, 20, 20)
    atexit.register(gc.freeze)
