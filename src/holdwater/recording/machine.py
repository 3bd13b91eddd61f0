"""Describes the machine that measures by its OS and CPU, without naming it or its user."""

import os
import platform
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from holdwater.model.declarations import Suite
from holdwater.model.errors import RecordingFailed
from holdwater.model.records import Machine
from holdwater.recording.processes import shell

LABEL_VARIABLE = "HOLDWATER_MACHINE"


def belongs_elsewhere(suite: Suite) -> str | None:
    """Say why a suite must not be recorded here; None where it may."""
    label = os.environ.get(LABEL_VARIABLE, "").strip()
    if suite.machine in (None, label):
        return None
    here = "is not set"
    if label:
        here = f"is `{label}`"
    return f"it belongs to the machine `{suite.machine}`, and {LABEL_VARIABLE} {here}"


def machine_for(suite: Suite) -> Machine:
    """Describe this machine, with the suite's label if this is the machine that it names."""
    if belongs_elsewhere(suite):
        return this_machine()
    return replace(this_machine(), label=suite.machine)


@cache
def this_machine() -> Machine:
    try:
        cpu = _cpu_model()
    except (OSError, RecordingFailed):
        cpu = ""
    # The kernel's release is left out: an update must not split a set's samples.
    return Machine(os=f"{platform.system()} {platform.machine()}", cpu=cpu or platform.machine())


def cpu_in(cpuinfo: str) -> str:
    """Return the CPU model from the text of Linux's /proc/cpuinfo."""
    fields = dict(re.findall(r"^(\w[\w ]*?)\s*: (.+)$", cpuinfo, re.MULTILINE))
    # ARM gives no model name, only the numbers of its maker and its part.
    arm_ids = [f"{key} {fields[key]}" for key in ("CPU implementer", "CPU part") if key in fields]
    if "model name" in fields:
        model = fields["model name"]
    elif arm_ids:
        model = ", ".join(arm_ids)
    else:
        model = fields.get("cpu", "")
    return " ".join(model.split())


def _cpu_model() -> str:
    if platform.system() == "Linux":
        return cpu_in(Path("/proc/cpuinfo").read_text(errors="replace"))
    key = "hw.model"
    if platform.system() == "Darwin":
        key = "machdep.cpu.brand_string"
    capture = shell.Output.CAPTURE
    finished = shell.run(["sysctl", "-n", key], Path("/"), stdout=capture, stderr=capture)
    return finished.stdout.decode(errors="replace").strip()
