"""Which lines of a model stand for which inputs, judged by labels, headings, formulas and arithmetic."""

from tieout_shared.recognition.candidates import Recognised, recognise
from tieout_shared.recognition.choosing import Chosen, choose

__all__ = ["Chosen", "Recognised", "choose", "recognise"]
