import typer

from tieout.terminal import NatsOption, ask
lazy from tieout.uploads.sources import Upload

SAMPLE = """USD,Jan 2027,Feb 2027,Mar 2027
Revenue,10000,11000,12000
COGS,2000,2200,2400
Total operating expenses,40000,40000,40000
Net income,-32000,-31200,-30400
Closing cash,468000,436800,406400
"""


def command(nats: NatsOption = None) -> None:
    """Check your key end to end: review a tiny made-up model with Claude on. None of your files is sent."""
    reply = ask({"kind": "review", "model": Upload("sample.csv", SAMPLE.encode()), "claude": True}, nats)
    coaching = (reply.result or {}).get("coaching") or {"author": None, "notes": [reply.error]}
    if coaching["author"] != "claude":
        typer.echo(f"Claude's commentary was not used. {' '.join(coaching['notes'])}", err=True)
        raise typer.Exit(1)
    typer.echo("Claude answered, and its commentary passed both gates.")
