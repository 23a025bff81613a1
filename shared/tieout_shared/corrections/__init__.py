"""Applies a founder's corrections, all or nothing.

Those that say where to read come first, and the gate reads their cells again. Those that state a value come after
that check, since no cell can vouch for them.
"""

from tieout_shared.corrections.applying import corrected
from tieout_shared.corrections.paths import value_at, written
from tieout_shared.corrections.sources import confirmed, stated_scale
from tieout_shared.corrections.statements import with_statements

__all__ = ["confirmed", "corrected", "stated_scale", "value_at", "with_statements", "written"]
