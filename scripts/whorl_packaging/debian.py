"""Finishes the trees that CPack is about to pack. cmake/finish_packages.cmake runs this.

usage: debian.py BUILD PACKAGE=TREE...
"""

import shutil
import sys
from pathlib import Path

from . import licences
from .bundling import copy_libraries, dynamic_files, foreign_libraries, needed_by, use_copies
from .tools import PackagingError


def bundle_what_apt_lacks(trees: dict[str, Path]) -> list[Path]:
    """The C++ library of a compiler that is newer than the system's has no package to depend on."""
    named = {name for tree in trees.values() for file in dynamic_files(tree)
             for name in needed_by(file)}
    loaded = {name: path for tree in trees.values()
              for name, path in foreign_libraries(tree).items() if name in named}
    owned = licences.owners(set(loaded.values()))
    copied = {name: path for name, path in loaded.items() if path not in owned}
    if not copied:
        return []
    main = trees["whorl"]
    libraries = next(main.rglob("libwhorl.so")).parent.relative_to(main)
    copy_libraries(copied, main / libraries / "whorl")
    for tree in trees.values():
        for file in dynamic_files(tree):
            use_copies(file, copied, [tree / libraries, tree / libraries / "whorl"])
    return list(copied.values())


def finish(build: Path, trees: dict[str, Path]) -> None:
    copied = bundle_what_apt_lacks(trees)
    for package, tree in trees.items():
        folder = tree / "usr/share/doc" / package
        licences.gather_all(build, copied, folder / "licenses")
        shutil.copyfile(folder / "licenses/whorl.txt", folder / "copyright")


if __name__ == "__main__":
    try:
        pairs = (word.split("=", 1) for word in sys.argv[2:])
        finish(Path(sys.argv[1]), {package: Path(tree) for package, tree in pairs})
    except PackagingError as error:
        sys.exit(f"error: {error}")
