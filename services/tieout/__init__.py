"""Tieout audits financial work, and passes no number that it cannot trace to a source."""

lazy from tieout.client import AsyncClient, Client

__all__ = ["AsyncClient", "Client"]
