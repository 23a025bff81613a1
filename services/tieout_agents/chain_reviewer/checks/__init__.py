"""What code can decide. A check returns what it verified, or raises `Unmet` with what blocks."""

from tieout_agents.chain_reviewer.checks import api, coverage, files, markers, tests, values

# Values come last: their wordings are the widest.
CHECKS = (*markers.CHECKS, *tests.CHECKS, *coverage.CHECKS, *api.CHECKS, *files.CHECKS, *values.CHECKS)
