"""Audits a workbook over the bus with nats-py alone: python submit.py NATS_URL OWNER FILE [RUN_ID]"""

import asyncio
import hashlib
import json
import sys
import uuid
from pathlib import Path

import nats
from nats.js.errors import APIError, NotFoundError

CHUNK_BYTES = 512 * 1024


async def write_once(jetstream, subject, body):
    """False if the subject already holds a message."""
    try:
        await jetstream.publish(subject, body, headers={"Nats-Expected-Last-Subject-Sequence": "0"})
    except APIError as error:
        if error.err_code != 10071:
            raise
        return False
    return True


async def read(jetstream, subject, stream="TIEOUT_LOG"):
    """Waits until the subject holds a message."""
    while True:
        try:
            return await jetstream.get_last_msg(stream, subject, direct=True)
        except NotFoundError:
            await asyncio.sleep(0.2)


async def audit(jetstream, owner, run_id, path):
    submitted, logged = f"tieout.in.{owner}.{run_id}", f"tieout.out.{owner}.{run_id}"

    content = path.read_bytes()
    digest = hashlib.sha256(content).hexdigest()
    for index, start in enumerate(range(0, len(content), CHUNK_BYTES)):
        await write_once(jetstream, f"{submitted}.file.{digest}.{index}", content[start : start + CHUNK_BYTES])

    request = {"kind": "review", "model": {"name": path.name, "digest": digest}}
    if not await write_once(jetstream, f"{submitted}.request", json.dumps(request).encode()):
        first = await read(jetstream, f"{submitted}.request", "TIEOUT_INTAKE")
        if json.loads(first.data) != request:
            raise SystemExit(f"Run {run_id} already exists with other content.")

    completion = await read(jetstream, f"{logged}.event.main.run_completed.0")
    body, index = completion.data or b"", 0
    # A large event comes as a file, which is whole once its digest matches.
    while (digest := completion.headers.get("Tieout-Body")) and hashlib.sha256(body).hexdigest() != digest:
        body += (await read(jetstream, f"{logged}.file.{digest}.{index}")).data
        index += 1
    return json.loads(body)["data"]["reply"]


async def main(url, owner, file, run_id=None):
    async with await nats.connect(url) as connection:
        print(json.dumps(await audit(connection.jetstream(), owner, run_id or uuid.uuid4().hex, Path(file))))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
