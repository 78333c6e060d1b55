"""Inside the rig: ways to listen to pads. Each appends ``(time to rank by, pad)`` for a press."""

import queue
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

from partytable.devices.gpio import GpioHeader
from partytable.signals.events import SECOND, Edge, Press
from partytable.signals.switches import FLUSHED_LATENESS, Switches


@contextmanager
def repeatedly(step):
    stop = threading.Event()

    def loop():
        while not stop.is_set():
            step()

    thread = threading.Thread(target=loop)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


@contextmanager
def partytable(wiring, presses):
    edges, switches = queue.SimpleQueue(), Switches(lateness=FLUSHED_LATENESS)
    gpio = GpioHeader(wiring, edges.put)

    def step():
        wait = 0.1 if switches.deadline is None else (switches.deadline - time.monotonic_ns()) / 1e9
        with suppress(queue.Empty):
            switches.feed(edges.get(timeout=max(0, wait)))
        now = gpio.flush()
        while not edges.empty():
            switches.feed(edges.get())
        presses.extend((s.t, s.pad) for s in switches.advance(now) if isinstance(s, Press))

    with repeatedly(step):
        yield
    assert gpio.faults() == []
    gpio.close()


@contextmanager
def lgpio_stamps(wiring, presses):
    """The table's debouncer, but on the edges that gpiozero passes on from lgpio.

    They are decoded only at the end, so an edge can be lost but never late.
    """
    from gpiozero import Button

    switches = Switches()

    def listener(pad):
        return lambda t, level: switches.feed(Edge(round(t * SECOND), f"pad{pad}", not level))

    listeners = {pin: listener(pad) for pad, pin in wiring.pads.items()}  # gpiozero's hold is weak
    with ExitStack() as buttons:
        for pin, heard in listeners.items():
            buttons.enter_context(Button(pin)).pin.when_changed = heard
        yield
    signals = switches.advance(time.monotonic_ns())
    presses.extend((s.t, s.pad) for s in signals if isinstance(s, Press))


def _noting(presses, pad):
    return lambda *_: presses.append((time.monotonic_ns(), pad))


@contextmanager
def gpiozero_button(wiring, presses):
    from gpiozero import Button

    with ExitStack() as buttons:
        for pad, pin in wiring.pads.items():
            button = buttons.enter_context(Button(pin, bounce_time=0.02))
            button.when_pressed = _noting(presses, pad)
        yield


@contextmanager
def rpi_lgpio(wiring, presses):
    from RPi import GPIO

    GPIO.setmode(GPIO.BCM)
    for pad, pin in wiring.pads.items():
        GPIO.setup(pin, GPIO.IN, pull_up_down=GPIO.PUD_UP)
        GPIO.add_event_detect(pin, GPIO.FALLING, _noting(presses, pad), bouncetime=20)
    yield
    GPIO.cleanup()


@contextmanager
def polling(wiring, presses):
    import lgpio

    chip, down = lgpio.gpiochip_open(0), set()
    for pin in wiring.pads.values():
        lgpio.gpio_claim_input(chip, pin, lgpio.SET_PULL_UP)

    def step():
        time.sleep(-time.monotonic() % (1 / 60))
        for pad, pin in wiring.pads.items():
            if lgpio.gpio_read(chip, pin):
                down.discard(pad)
            elif pad not in down:
                down.add(pad)
                presses.append((time.monotonic_ns(), pad))

    with repeatedly(step):
        yield
    lgpio.gpiochip_close(chip)
