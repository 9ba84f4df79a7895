"""Writes Whorl's packages: an archive and a wheel for any Linux, and packages for this Debian."""

import argparse
import os
import platform
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from . import licences, wheels
from .portable import OLDEST_GLIBC, Release, make_portable
from .tools import ROOT, VERSION, PackagingError, output


@dataclass(frozen=True)
class Job:
    build: Path
    glibc: Release
    # It is empty at the start, and its top level holds the packages at the end.
    scratch: Path


def make_archive(job: Job) -> None:
    top = job.scratch / f"whorl-{VERSION}"
    output("cmake", "--install", job.build, "--component", "whorl", "--strip", "--prefix", top)
    libraries = next(top.rglob("libwhorl.so")).parent
    copied = make_portable(top, libraries, libraries / "whorl", job.glibc)
    licences.gather_all(job.build, copied, top / "share/doc/whorl/licenses")
    output("tar", "--create", "--gzip", "--sort=name", "--owner=0", "--group=0", "--mode=go=rX",
           "--file", f"{top}-linux-{platform.machine()}.tar.gz", "-C", job.scratch, top.name)


def make_wheel(job: Job) -> None:
    stage = job.scratch / "wheel"
    wheels.add_code(job.build, stage)
    copied = make_portable(stage, stage / wheels.NATIVE, stage / wheels.NATIVE, job.glibc)
    licences.gather_all(job.build, copied, stage / wheels.DIST_INFO / "licenses")
    wheels.write(stage, "manylinux_{}_{}_{}".format(*job.glibc, platform.machine()), job.scratch)


def make_debian_packages(job: Job) -> None:
    """debian.py finishes each tree before it is packed."""
    output("cpack", "--config", job.build / "CPackConfig.cmake", "-B", job.scratch)


MAKERS = {"archive": make_archive, "wheel": make_wheel, "deb": make_debian_packages}


def release(text: str) -> Release:
    major, minor = text.split(".")
    return max(OLDEST_GLIBC, (int(major), int(minor)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/package", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MAKERS, default=list(MAKERS),
                        help="make only these kinds")
    parser.add_argument("--glibc", type=release, default=OLDEST_GLIBC, metavar="2.N",
                        help="let the archive and the wheel need a glibc that is newer than 2.34")
    parser.add_argument("--output", type=Path, default=ROOT / "dist", metavar="FOLDER",
                        help="write them here, in place of dist/")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help=argparse.SUPPRESS)
    args = parser.parse_args()

    # Whoever unpacks a package must be able to read it.
    os.umask(0o022)
    args.output.mkdir(parents=True, exist_ok=True)
    failed = False
    for kind in args.only:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                MAKERS[kind](Job(args.build.resolve(), args.glibc, Path(scratch)))
            except PackagingError as error:
                print(f"error: no {kind} was made: {error}", file=sys.stderr)
                failed = True
                continue
            for package in sorted(filter(Path.is_file, Path(scratch).iterdir())):
                print(shutil.move(package, args.output / package.name))
    sys.exit(int(failed))


main()
