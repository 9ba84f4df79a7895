"""Gives built programs and libraries their own copies of the shared libraries that they load."""

import os
import re
import shutil
from pathlib import Path

from .elf import Elf, is_dynamic
from .tools import PackagingError, files_under, output

PART_OF_GLIBC = re.compile(r"(lib(c|m|dl|rt|pthread)|ld-linux[\w-]*)\.so\.\d$")


def dynamic_files(folder: Path) -> list[Path]:
    return list(filter(is_dynamic, files_under(folder)))


def needed_by(file: Path) -> list[str]:
    return output("patchelf", "--print-needed", file).split()


def loaded_libraries(file: Path) -> dict[str, Path]:
    """Each library that the loader would load for it, by the name that it is asked for by."""
    listing = output("ldd", file)
    if missing := re.findall(r"(\S+) => not found", listing):
        raise PackagingError(f"{file.name} needs {', '.join(missing)}, which cannot be found")
    return {name: Path(path).resolve()
            for name, path in re.findall(r"^\t(\S+) => (.+) \(0x", listing, re.M)
            if not PART_OF_GLIBC.search(name)}


def foreign_libraries(folder: Path) -> dict[str, Path]:
    """What the files under `folder` load from outside it, apart from glibc."""
    return {name: path for file in dynamic_files(folder)
            for name, path in loaded_libraries(file).items()
            if folder.resolve() not in path.parents}


def private_name(name: str) -> str:
    """A process loads one library of each name, and the host program may have another release."""
    return name.replace(".so", "-whorl.so", 1)


def copy_libraries(libraries: dict[str, Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in libraries.items():
        copy = folder / private_name(name)
        shutil.copyfile(source, copy)
        output("strip", "--strip-unneeded", copy)
        output("patchelf", "--set-soname", copy.name, copy)


def use_copies(file: Path, copied: dict[str, Path], library_folders: list[Path]) -> None:
    # The loader shares a unique symbol between all libraries, however they were loaded. Two copies
    # of libstdc++ in one process would then confuse their locales' facets.
    elf = Elf(file)
    elf.make_unique_symbols_ordinary()
    elf.save()

    needed = [name for name in needed_by(file) if name in copied]
    if needed:
        output("patchelf", *(word for name in needed
                             for word in ("--replace-needed", name, private_name(name))), file)
    # LD_LIBRARY_PATH comes before the usual kind of search path, and would find another Whorl.
    output("patchelf", "--force-rpath", "--set-rpath",
           ":".join(f"$ORIGIN/{os.path.relpath(folder, file.parent)}"
                    for folder in library_folders), file)
