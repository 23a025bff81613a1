"""Reads XBRL filings, and says what they give for each figure."""
