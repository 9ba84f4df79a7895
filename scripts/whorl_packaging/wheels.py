"""Lays out and writes a wheel, as the "Binary distribution format" of PyPA gives it."""

import base64
import csv
import hashlib
import io
import shutil
import sys
import zipfile
from pathlib import Path

from .tools import ROOT, VERSION, files_under, output

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
DIST_INFO = f"whorl-{VERSION}.dist-info"
NATIVE = Path("whorl/_native")


def metadata() -> str:
    fields = [("Metadata-Version", "2.1"), ("Name", PROJECT["name"]), ("Version", VERSION),
              ("Summary", PROJECT["description"]), ("License", PROJECT["license"]["text"]),
              ("Requires-Python", PROJECT["requires-python"]),
              *(("Classifier", classifier) for classifier in PROJECT["classifiers"]),
              *(("Requires-Dist", requirement) for requirement in PROJECT["dependencies"]),
              ("Description-Content-Type", "text/markdown")]
    return "".join([*(f"{name}: {value}\n" for name, value in fields), "\n",
                    (ROOT / PROJECT["readme"]).read_text("utf-8")])


def add_code(build: Path, stage: Path) -> None:
    """Copies in the Python package, and the built files that it runs."""
    shutil.copytree(ROOT / "python", stage, dirs_exist_ok=True)
    (stage / NATIVE).mkdir()
    # A wheel has no symbolic links, so the library goes by the name that the command asks for.
    library = (build / "libwhorl.so").readlink().name
    for name in "whorl-thin", library, "whorl-glslang", "whorl-codecs.so":
        shutil.copy(build / name, stage / NATIVE)
        if shutil.which("strip"):
            output("strip", "--strip-unneeded", stage / NATIVE / name)
    (stage / NATIVE / "whorl-thin").rename(stage / NATIVE / "whorl")


def write(stage: Path, platform: str, folder: Path) -> Path:
    """Adds the metadata to `stage`, and packs it. It uses ctypes, so any Python will do."""
    tag = f"py3-none-{platform}"
    scripts = "".join(f"{name} = {entry}\n" for name, entry in PROJECT["scripts"].items())
    (stage / DIST_INFO).mkdir(exist_ok=True)
    for name, text in {
        "METADATA": metadata(),
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: whorl\nRoot-Is-Purelib: false\nTag: {tag}\n",
        "entry_points.txt": f"[console_scripts]\n{scripts}",
    }.items():
        (stage / DIST_INFO / name).write_text(text, "utf-8")

    path = folder / f"whorl-{VERSION}-{tag}.whl"
    record = io.StringIO()
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as wheel:
        for file in sorted(files_under(stage), key=lambda file: DIST_INFO in file.parts):
            content = file.read_bytes()
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
            wheel.write(file, file.relative_to(stage))
            csv.writer(record).writerow(
                [file.relative_to(stage), f"sha256={digest.decode()}", len(content)])
        wheel.writestr(f"{DIST_INFO}/RECORD", f"{record.getvalue()}{DIST_INFO}/RECORD,,\r\n")
    return path
