# Every target sets up what it needs in .venv first.
PYTHON ?= python3
BIN := .venv/bin
# The versions that a Pi gets too, so that a library's new release cannot break a fresh clone.
PINS := systemd/tested-versions.txt
INSTALL := $(BIN)/pip install --quiet --constraint $(PINS) --editable

.PHONY: play test setup lint test-system

# The announcer's voice is fetched beside the first game, which does not wait for it.
play: setup
	@$(BIN)/partytable voice get & trap "kill $$! 2>/dev/null || true" EXIT; trap exit INT; $(BIN)/partytable

test: .venv/.has-test
	$(BIN)/pytest -q -n auto --maxprocesses 4

setup: .venv/.ready

lint: lint-firmware .venv/.has-test .venv/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-system: .venv/.has-test .venv/.has-packaging
	$(BIN)/pytest -q -m system

# On a Raspberry Pi, lgpio comes from apt, so the environment must see the system's packages.
ON_PI := $(shell grep -qs 'Raspberry Pi' /proc/device-tree/model && echo --system-site-packages)

.venv/.ready: pyproject.toml $(PINS)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "partytable needs Python 3.11 or newer: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(ON_PI) .venv
	$(INSTALL) .
	@touch $@

# .venv/.has-NAME installs the extra NAME of pyproject.toml.
.venv/.has-%: .venv/.ready
	$(INSTALL) '.[$*]'
	@touch $@

.PHONY: firmware test-firmware lint-firmware

# Puts the card reader's firmware on a Pico. With several plugged in: make firmware PORT=/dev/ttyACM1
firmware: .venv/.has-firmware
	@$(BIN)/python firmware/install.py $(PORT)

MICROPYTHON := $(CURDIR)/.venv/micropython
test-firmware: .venv/.has-test .venv/.has-firmware
	@command -v micropython >/dev/null || test -x "$(MICROPYTHON)/bin/micropython" || { \
	    command -v micromamba >/dev/null || { echo "Put micropython or micromamba on PATH." >&2; exit 1; }; \
	    micromamba create --quiet --yes --prefix "$(MICROPYTHON)" --channel conda-forge 'micropython>=1.29'; }
	PATH="$$PATH:$(MICROPYTHON)/bin" $(BIN)/pytest -q -m firmware

# The Pico's stubs replace the standard library's, so they get a folder and a mypy run of their own.
lint-firmware: .venv/.has-lint
	test -f .venv/pico-stubs/machine.pyi || \
	    $(BIN)/pip install --quiet --target .venv/pico-stubs 'micropython-rp2-rpi-pico-stubs==1.29.*'
	$(BIN)/mypy --config-file firmware/mypy.ini

.PHONY: sounds music
sounds: setup
	$(BIN)/python -m tools.sounds.effects

# Needs Debian's abcmidi, fluidsynth and musescore-general-soundfont-small.
music: .venv/.has-music
	$(BIN)/python -m tools.sounds.music

# Brings each language's catalogue up to date. To start another: make catalogues NEW=fr
.PHONY: catalogues
catalogues: setup
	$(BIN)/python -m tools.catalogues $(NEW)

# English, and a folder for each other language. For one of them: make gallery ONLY=he
.PHONY: gallery pictures
gallery: setup
	$(BIN)/python -m tools.gallery build/gallery $(ONLY)

# The README's screenshots and animation.
pictures: setup
	$(BIN)/python -m tools.gallery.pictures docs/pictures

.PHONY: lint-shell pins test-arm test-boot test-durability test-upgrade
lint-shell:
	shellcheck --external-sources .ci/* hardware/install-tools systemd/install systemd/partytable systemd/*.sh \
	    systemd/partytable-accounts systemd/partytable-country image/build image/customise \
	    image/with-arm64 image/files/usr/local/sbin/* tests/image/*.sh tests/boot/agent tests/boot/radios tests/boot/*.sh tests/rig/build.sh

# Building a Debian system needs root. Its mounts are private, and end with the tests.
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo --preserve-env) unshare --mount
test-boot: .venv/.has-test
	$(AS_ROOT) $(BIN)/pytest -q -m boot

test-arm: .venv/.has-test .venv/.has-packaging
	$(AS_ROOT) $(BIN)/pytest -q -m arm

# Too slow for CI.
test-upgrade: .venv/.has-test
	$(AS_ROOT) $(BIN)/pytest -q -s -m long tests/boot/test_upgrade.py

.PHONY: image test-image
image:
	@$(if $(filter 0,$(shell id -u)),,sudo) image/build "$(BASE)" build

# .ci/image installs what this needs.
test-image: .venv/.has-test
	$(AS_ROOT) $(BIN)/pytest -q -s -m image

# Rewrites the pins after a change of dependencies, which the old pins may not allow.
pins:
	test -x $(BIN)/pip || $(PYTHON) -m venv $(ON_PI) .venv
	$(BIN)/pip install --quiet --editable '.[packaging]'
	$(BIN)/python -m tools.pins

test-durability: .venv/.has-test
	KILLS=500 CUTS=10 $(AS_ROOT) $(BIN)/pytest -q -s -m '' \
	    tests/store/test_kills.py tests/boot/test_power_cuts.py

.PHONY: hardware stl test-hardware

# Redraws the build guide and the board from the program's wiring, and renders build/stl/*.stl.
hardware: .venv/.has-hardware
	@for tool in dot kicad-cli ngspice openscad prusa-slicer xvfb-run; do command -v $$tool >/dev/null || { \
	    echo "$$tool is missing: run hardware/install-tools" >&2; exit 1; }; done
	$(BIN)/python -m hardware.kit

# Only the parts to print, which need only OpenSCAD.
stl: .venv/.has-hardware
	$(BIN)/python -m hardware.kit stl

test-hardware: .venv/.has-test .venv/.has-hardware
	$(BIN)/pytest -q -m hardware tests/hardware

# Drives the phone page in the Chromium on PATH, and leaves screenshots in build/phone.
.PHONY: test-browser
test-browser: .venv/.has-test .venv/.has-browser
	$(BIN)/pytest -q -m browser

.PHONY: test-rig
test-rig: .venv/.has-test .venv/.has-gpio
	$(BIN)/pytest -q -m rig

# The pads and USB need the kernel rig, and so Debian on x86-64.
.PHONY: bench stress
bench: .venv/.has-test .venv/.has-gpio
	$(BIN)/python -m tools.bench
	$(BIN)/python -m tools.bench.pads
	$(BIN)/python -m tools.bench.usb

stress: .venv/.has-test
	$(BIN)/python -m tests.evenings.monkey 25000 1 2 3 4 5 6 7 8
