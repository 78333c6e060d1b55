"""Runs the jobs in child processes. In a thread they would hold the GIL against the table."""

import asyncio
import json
import pickle
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from partytable.remote import limits
from partytable.remote.fields import Refusal
from partytable.table.saved.snapshot import Json
from partytable.text import Text

# -P: the working directory is no place to import from.
COMMAND = (sys.executable, "-P", "-m", "partytable.remote.jobs")


class JobRunner:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._slots = asyncio.Semaphore(limits.JOBS_AT_ONCE)
        self._jobs = 0

    async def run(self, job: str, fields: Json, file: Path | None = None) -> Json:
        if self._jobs >= limits.JOBS_AT_ONCE + limits.JOBS_WAITING:
            raise Refusal(
                Text("The box is busy. Try again in a moment."), HTTPStatus.TOO_MANY_REQUESTS
            )
        self._jobs += 1
        try:
            async with self._slots:
                result = await self._in_child(job, fields, file)
        finally:
            self._jobs -= 1
        if "refusal" in result:
            raise Refusal(result["refusal"], result["status"])
        return result

    async def _in_child(self, job: str, fields: Json, file: Path | None) -> Json:
        # Linux can share the CPU out by session, and a job in ours would use up the table's share.
        child = await asyncio.create_subprocess_exec(
            *COMMAND, job, self._home, file or "", stdin=PIPE, stdout=PIPE, start_new_session=True
        )
        try:
            async with asyncio.timeout(limits.LONGEST_JOB):
                output, _ = await child.communicate(json.dumps(fields).encode())
        except TimeoutError:
            raise Refusal(Text("That took too long."), HTTPStatus.SERVICE_UNAVAILABLE) from None
        finally:
            if child.returncode is None:
                with suppress(ProcessLookupError):
                    child.kill()
                await child.wait()
        if child.returncode:
            raise Refusal(Text("The box could not do that."), HTTPStatus.INTERNAL_SERVER_ERROR)
        result: Json = pickle.loads(output)
        return result
