"""The hooks that pip calls to build from source (PEP 517 and PEP 660).

The wheel that they make uses the system's libraries, so it is for this system alone.
"""

import io
import os
import platform
import subprocess
import tarfile
import tempfile
from pathlib import Path

from . import licences, wheels
from .tools import ROOT, VERSION, output

PLATFORM = f"linux_{platform.machine()}"


def build() -> Path:
    """Builds as scripts/run does, and in the same folder."""
    steps = 'source scripts/common.sh; require build; configure; build whorl-thin'
    # pip hides what is printed here, so no one would see a request for a password.
    done = subprocess.run(["bash", "-euo", "pipefail", "-c", steps],
                          cwd=ROOT, env={**os.environ, "WHORL_NO_SUDO": "1"})
    if done.returncode != 0:
        raise SystemExit("Whorl could not be built, for the reason above. See docs/install.md.")
    return ROOT / "build"


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    built = build()
    with tempfile.TemporaryDirectory() as name:
        stage = Path(name)
        wheels.add_code(built, stage)
        licences.gather(built, [], stage / wheels.DIST_INFO / "licenses")
        return wheels.write(stage, PLATFORM, Path(wheel_directory)).name


def build_editable(wheel_directory: str, config_settings: object = None,
                   metadata_directory: object = None) -> str:
    """The package is left in python/, from where it finds the library in build/."""
    build()
    with tempfile.TemporaryDirectory() as name:
        Path(name, "whorl.pth").write_bytes(os.fsencode(ROOT / "python") + b"\n")
        return wheels.write(Path(name), PLATFORM, Path(wheel_directory)).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """Packs the files that git tracks."""
    top = f"whorl-{VERSION}"
    with tarfile.open(Path(sdist_directory, f"{top}.tar.gz"), "w:gz") as archive:
        for name in output("git", "-C", ROOT, "ls-files", "-z").split("\0")[:-1]:
            archive.add(ROOT / name, f"{top}/{name}")
        metadata = wheels.metadata().encode()
        entry = tarfile.TarInfo(f"{top}/PKG-INFO")
        entry.size = len(metadata)
        archive.addfile(entry, io.BytesIO(metadata))
    return f"{top}.tar.gz"
