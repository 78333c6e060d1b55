"""``JOB HOME FILE``, with the phone's fields on standard input.

The result goes to standard output as a pickle, so that its Texts can still be translated.
"""

import json
import os
import pickle
import sys
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

NICENESS = 10


def _lower_priority() -> None:
    """The table comes first: for the CPU and, should it run out, for memory."""
    with suppress(AttributeError, OSError):
        os.nice(NICENESS)
        Path("/proc/self/oom_score_adj").write_text("1000")


def main() -> None:
    _lower_priority()  # before the imports, which are most of a small job

    from partytable.errors import BadInput
    from partytable.remote.fields import Refusal
    from partytable.remote.jobs import Job, history, importing, packs, words
    from partytable.text import Text

    jobs = {**history.JOBS, **importing.JOBS, **packs.JOBS, **words.JOBS}
    name, home, file = sys.argv[1:]
    try:
        result = jobs[name](Job(json.load(sys.stdin.buffer), Path(home), Path(file)))
    except Refusal as refusal:
        result = {"refusal": refusal.reason, "status": refusal.status}
    except BadInput as fault:
        reason = Text("That did not work: {cause}.", cause=fault.cause)
        result = {"refusal": reason, "status": HTTPStatus.UNPROCESSABLE_ENTITY}
    except OSError as error:
        failure = Refusal.of(error)
        result = {"refusal": failure.reason, "status": failure.status}
    sys.stdout.buffer.write(pickle.dumps(result))


if __name__ == "__main__":
    main()
