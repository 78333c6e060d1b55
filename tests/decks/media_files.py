"""Pictures and sounds as cameras and recorders save them, with the answer in their metadata."""

import io
import math
from array import array

import av
from PIL import Image

SECRET = "Eiffel Tower"


def photo(size=(64, 48), colour="red", kind="JPEG", orientation=1):
    """Its left half has the colour, and its right half has many."""
    image = Image.new("RGB", size, colour)
    ramp = Image.linear_gradient("L").resize((size[0] // 2, size[1]))
    across = ramp.rotate(90)
    image.paste(Image.merge("RGB", (ramp.point(lambda _: 0), ramp, across)), (size[0] // 2, 0))
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = orientation, SECRET
    file = io.BytesIO()
    image.save(file, kind, exif=exif, comment=SECRET)
    return file.getvalue()


def recording(seconds=0.3, container="wav", codec="pcm_s16le", pitch=440, rate=48_000):
    file = io.BytesIO()
    period = [int(9000 * math.sin(2 * math.pi * pitch * n / rate)) for n in range(rate // 10)]
    with av.open(file, "w", format=container) as output:
        output.metadata["title"] = SECRET
        stream = output.add_stream(codec, rate=rate, layout="stereo")
        for _ in range(round(seconds * 10)):
            frame = av.AudioFrame("s16", "mono", len(period))
            frame.planes[0].update(array("h", period).tobytes())
            frame.sample_rate = rate
            output.mux(stream.encode(frame))
        output.mux(stream.encode(None))
    return file.getvalue()
