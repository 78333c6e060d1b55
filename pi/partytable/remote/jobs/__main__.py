"""``JOB HOME FILE``, with the phone's fields on standard input.

The result or refusal goes to standard output as a pickle, so that its Texts can be translated.
"""

import gc
import json
import pickle
import sys
from pathlib import Path

from partytable.errors import BadInput
from partytable.remote.fields import Refusal
from partytable.remote.jobs import Job

if __name__ == "__main__":
    name, home, file = sys.argv[1:]
    try:
        result: object = Job(Path(home), Path(file)).run(name, json.load(sys.stdin.buffer))
    except (Refusal, BadInput, OSError) as error:
        result = Refusal.of(error)
    sys.stdout.buffer.write(pickle.dumps(result))
    gc.freeze()  # or the exit would search every object for garbage, while the phone waits
