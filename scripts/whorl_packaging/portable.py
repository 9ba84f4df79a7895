"""Makes built programs and libraries need nothing from the system but an old glibc.

Nothing is compiled again. Every other library is copied in beside them, and the few references to
newer versions of glibc's symbols are pointed at older ones, or at glibc_compat.c.
"""

import re
from pathlib import Path

from .bundling import copy_libraries, dynamic_files, foreign_libraries, use_copies
from .elf import Elf, NeededVersion
from .tools import PackagingError, output

Release = tuple[int, ...]

# The glibc of Ubuntu 22.04 is 2.35, and that of RHEL 9 and Amazon Linux 2023 is this one.
OLDEST_GLIBC: Release = (2, 34)

COMPAT_LIBRARY = "libglibc-compat-whorl.so"
IN_COMPAT_LIBRARY = {"arc4random", "_dl_find_object"}
# Their new versions only drop the error handling of System V.
HAS_OLDER_VERSION = {"hypot", "hypotf", "fmod", "fmodf"}
# C23's strtol and its kin differ from the plain ones only in reading "0b".
C23_PREFIX = "__isoc23_"


def release_of(version: NeededVersion) -> Release:
    """The first glibc that has this version, or () if it is another library's."""
    if version.name == "GLIBC_ABI_DT_RELR":
        return (2, 36)
    if re.fullmatch(r"GLIBC_[\d.]+", version.name):
        return tuple(map(int, version.name[len("GLIBC_"):].split(".")))
    if version.name.startswith("GLIBC_"):
        # No release is known to have it but the one that it was linked with.
        return tuple(map(int, output("getconf", "GNU_LIBC_VERSION").split()[1].split(".")[:2]))
    return ()


def avoid_new_glibc(elf: Elf) -> bool:
    """Gives up each new version whose symbols can all be had otherwise.

    Returns whether the file then needs the library that glibc_compat.c makes.
    """
    versions = [version for version in elf.needed_versions() if release_of(version)]
    oldest = min(versions, key=release_of)
    needs_compat = False
    for version in versions:
        if release_of(version) <= OLDEST_GLIBC:
            continue
        symbols = elf.symbols_of(version)
        renamed = {name for name in symbols if name.startswith(C23_PREFIX + "strto")}
        if not symbols or set(symbols) - renamed - HAS_OLDER_VERSION - IN_COMPAT_LIBRARY:
            continue
        for name, symbol in symbols.items():
            elf.accept_any_version(symbol)
            if name in renamed:
                elf.drop_prefix(symbol, C23_PREFIX)
        elf.replace_version(version, oldest)
        needs_compat |= not IN_COMPAT_LIBRARY.isdisjoint(symbols)
    return needs_compat


def lower_glibc(file: Path) -> None:
    elf = Elf(file)
    needs_compat = avoid_new_glibc(elf)
    elf.save()
    if needs_compat:
        output("patchelf", "--add-needed", COMPAT_LIBRARY, file)


def check(folder: Path, glibc: Release) -> None:
    if foreign := foreign_libraries(folder):
        raise PackagingError(f"the package would still need {', '.join(foreign)}")
    too_new: dict[str, Release] = {}
    for file in dynamic_files(folder):
        elf = Elf(file)
        for version in elf.needed_versions():
            if release_of(version) > glibc:
                symbols = ", ".join(elf.symbols_of(version)) or "the loader"
                too_new[f"  {file.name} needs {version.name}, for {symbols}"] = release_of(version)
    if too_new:
        wanted, needed = (".".join(map(str, release)) for release in (glibc, max(too_new.values())))
        raise PackagingError("\n".join([
            f"what is built on this system cannot run on glibc {wanted}:", *too_new,
            "Run scripts/package on Debian 12 or 13; a container or a chroot will do. Or pass",
            f"--glibc {needed}, for packages that need that release or a newer one."]))


def make_portable(folder: Path, libraries: Path, private: Path, glibc: Release) -> list[Path]:
    """Patches all that is under `folder`, and returns the system's files that it copied.

    `libraries` is the folder that has libwhorl, and `private` gets the copies.
    """
    copied = foreign_libraries(folder)
    copy_libraries(copied, private)
    for file in dynamic_files(folder):
        lower_glibc(file)
        use_copies(file, copied, sorted({libraries, private}))
    output("cc", "-shared", "-fPIC", "-O2", "-s", f"-Wl,-soname,{COMPAT_LIBRARY}",
           Path(__file__).with_name("glibc_compat.c"), "-o", private / COMPAT_LIBRARY)
    check(folder, glibc)
    return list(copied.values())
