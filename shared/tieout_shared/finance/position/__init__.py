"""From checked inputs to the figures that the analysts start from."""

from tieout_shared.finance.position.building import position_of, replanned

__all__ = ["position_of", "replanned"]
