"""What the other modules share: the checkout, its version, and running other programs."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION: str = re.findall(r"project\(whorl VERSION (\S+)",
                          (ROOT / "CMakeLists.txt").read_text("utf-8"))[0]


class PackagingError(Exception):
    """Its message is for the person who is packaging."""


def output(*words: object, check: bool = True) -> str:
    """Runs a program in the C locale, and gives what it prints."""
    done = subprocess.run([str(word) for word in words], capture_output=True,
                          env={**os.environ, "LC_ALL": "C"})
    if check and done.returncode != 0:
        raise PackagingError(f"{words[0]} failed:\n{os.fsdecode(done.stdout + done.stderr)}")
    return os.fsdecode(done.stdout)


def files_under(folder: Path) -> list[Path]:
    """Leaves out symbolic links, and what Python compiles."""
    return sorted(path for path in folder.rglob("*")
                  if path.is_file() and not path.is_symlink() and "__pycache__" not in path.parts)
