"""Runs a Piper model's decoder on a second of speech at a time, with the same result.

The decoder needs 17 MB for each second that it is given, and a model takes only whole sentences.
So ``python -m partytable.show.speech.chunking MODEL`` saves the model's two halves beside it.
"""

import os
import sys
from pathlib import Path
from typing import Any

CHUNK, OVERLAP = 96, 14
"""In the decoder's frames, of which a second has 86. No sample depends on one further away."""


def halves(model: Path) -> tuple[Path, Path]:
    """The encoder and the decoder. The decoder is there only once both are whole."""
    return model.with_suffix(".encoder"), model.with_suffix(".decoder")


def open_session(model: Path) -> Any:
    """What Piper runs. A model that could not be split, as with several speakers, runs whole."""
    encoder, decoder = halves(model)
    if decoder.exists():
        return ChunkedSession(_session(encoder), _session(decoder))
    return _session(model)


class ChunkedSession:
    def __init__(self, encoder: Any, decoder: Any) -> None:
        self._encoder, self._decoder = encoder, decoder

    def run(self, outputs: None, inputs: dict[str, Any]) -> list[Any]:
        import numpy  # type: ignore[import-not-found, unused-ignore]

        (frames,) = self._encoder.run(None, inputs)
        name, pieces = self._decoder.get_inputs()[0].name, []
        for start in range(0, frames.shape[-1], CHUNK):
            before = min(start, OVERLAP)
            window = frames[..., start - before : start + CHUNK + OVERLAP]
            sound = self._decoder.run(None, {name: window})[0].ravel()
            per_frame = len(sound) // window.shape[-1]
            pieces.append(sound[before * per_frame : (before + CHUNK) * per_frame])
        return [numpy.concatenate(pieces)]


def _session(file: Path) -> Any:
    import onnxruntime  # type: ignore[import-not-found, unused-ignore]

    # By default it would take every core, and keep its largest buffers for ever.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])


def split(file: Path) -> None:
    import onnx  # type: ignore[import-not-found, unused-ignore]

    model = onnx.load(file)
    graph = model.graph
    (joint,) = (node.input[0] for node in graph.node if "dec.conv_pre.weight" in node.input)
    kind, shape = onnx.TensorProto.FLOAT, (1, "channels", "frames")
    graph.value_info.append(onnx.helper.make_tensor_value_info(joint, kind, shape))
    extractor = onnx.utils.Extractor(model)
    encoder = extractor.extract_model([each.name for each in graph.input], [joint])
    decoder = extractor.extract_model([joint], [graph.output[0].name])
    onnx.checker.check_model(decoder)  # it fails if the decoder needs more, such as a speaker
    for half, target in zip((encoder, decoder), halves(file), strict=True):
        with (draft := file.with_suffix(".draft")).open("wb") as out:
            out.write(half.SerializeToString())
            out.flush()
            os.fsync(out.fileno())
        draft.replace(target)


if __name__ == "__main__":
    split(Path(sys.argv[1]))
