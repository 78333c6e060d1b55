"""Runs the jobs in child processes. In a thread they would hold the GIL against the table."""

import asyncio
import json
import os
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
NICENESS = 10


class JobRunner:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._slots = asyncio.Semaphore(limits.JOBS_AT_ONCE)
        self._jobs = 0

    async def run(self, job: str, fields: Json, file: Path | None = None) -> Json:
        """``job`` is a module of ``jobs`` and a function in it, such as ``packs.cards``."""
        if self._jobs >= limits.JOBS_AT_ONCE + limits.JOBS_WAITING:
            reason = Text("The box is busy. Try again in a moment.")
            raise Refusal(reason, HTTPStatus.TOO_MANY_REQUESTS)
        self._jobs += 1
        try:
            async with self._slots:
                result = await self._in_child(job, fields, file)
        finally:
            self._jobs -= 1
        if isinstance(result, Refusal):
            raise result
        return result

    async def _in_child(self, job: str, fields: Json, file: Path | None) -> Json | Refusal:
        # Linux can share the CPU out by session, and a job in ours would use up the table's share.
        child = await asyncio.create_subprocess_exec(
            *COMMAND, job, self._home, file or "", stdin=PIPE, stdout=PIPE, start_new_session=True
        )
        # The table comes first: for the CPU and, should it run out, for memory.
        with suppress(AttributeError, OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, os.nice(0) + NICENESS)
            Path(f"/proc/{child.pid}/oom_score_adj").write_text("1000")
        try:
            async with asyncio.timeout(limits.LONGEST_JOB):
                output, _ = await child.communicate(json.dumps(fields).encode())
        except TimeoutError:
            return Refusal(Text("That took too long."), HTTPStatus.SERVICE_UNAVAILABLE)
        finally:
            with suppress(ProcessLookupError):  # it has ended by itself
                child.kill()
            await child.wait()
        if child.returncode:
            return Refusal(Text("The box could not do that."), HTTPStatus.INTERNAL_SERVER_ERROR)
        result: Json | Refusal = pickle.loads(output)
        return result
