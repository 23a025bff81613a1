"""Screens copy through the real client and agents."""

from tieout import Client


def reply_to(text=None, **request):
    return Client().audit({"kind": "comply", "text": text} | request)


def screened(text=None, **request):
    reply = reply_to(text, **request)
    assert reply.result, reply.error
    return reply.result


def checks(result):
    """Each check that calls for an edit, with its highest severity."""
    return {found["check"]: found["severity"] for found in reversed(result["findings"]) if found["severity"] != "LOW"}
