"""Gathers the licences of other projects' code, from the Debian packages that it came in.

Ninja knows every header and library that went into a target, so there is no list to keep.
"""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from .tools import ROOT, PackagingError, output

# The plug-ins and the studio link in nothing that these do not.
TARGETS = ["whorl", "whorl_shared", "whorl-glslang", "whorl-codecs"]
COMMON_LICENCES = Path("/usr/share/common-licenses")
# Debian 12 and 13 have no GCC 16, so its headers and libraries come from elsewhere there.
PART_OF_GCC = re.compile(r"/(lib/gcc|include/c\+\+)/|/lib(stdc\+\+|gcc_s|gomp|atomic)\.so")
# The run-time libraries of every release have the licence that this file gives in full.
GCC_NOTICES = Path("/usr/share/doc/libstdc++6/copyright")
GCC_SOURCE = "https://gcc.gnu.org/releases.html"
INDEX_HEADING = """\
Whorl's own licence is in whorl.txt. The projects below are linked into Whorl, or give it headers
or libraries. Each has its notices in the file of its name, and the full text of a licence that a
notice finds in /usr/share/common-licenses is in common-licenses/. On the system that built this
package, `apt source NAME=VERSION` fetches a project's source.

"""


def system_inputs(build: Path) -> set[Path]:
    """The headers and libraries from outside the checkout that Whorl was made from."""
    inputs = output("ninja", "-C", build, "-t", "inputs", *TARGETS).splitlines()
    objects = [name for name in inputs if name.endswith(".o")]
    headers = re.findall(r"^ +(/.+)$", output("ninja", "-C", build, "-t", "deps", *objects), re.M)
    libraries = [name for name in inputs if re.fullmatch(r"/.*\.(a|so[.\d]*)", name)]
    paths = {Path(name).resolve() for name in {*headers, *libraries}}
    return {path for path in paths if {ROOT, build.resolve()}.isdisjoint(path.parents)}


def owners(files: set[Path]) -> dict[Path, str]:
    """The Debian package of each file that has one."""
    if not shutil.which("dpkg-query"):
        return {}
    # A package may still list a file of /usr/lib as in /lib.
    spellings = {spelling: file for file in files
                 for spelling in (str(file), re.sub("^/usr/lib/", "/lib/", str(file)))}
    listing = output("dpkg-query", "--search", *spellings, check=False)
    return {spellings[path]: package
            for package, path in re.findall(r"^([^\s,]+)(?:, \S+)*: (/.+)$", listing, re.M)}


def copy_notices(notices: Path, project: str, folder: Path) -> None:
    shutil.copyfile(notices, folder / f"{project}.txt")
    for text in COMMON_LICENCES.iterdir():
        if os.fsencode(text) in notices.read_bytes():
            shutil.copyfile(text, folder / COMMON_LICENCES.name / text.name)


def compiler_version(build: Path) -> str:
    settings = (build / "CMakeCache.txt").read_text("utf-8")
    compiler, = re.findall(r"^CMAKE_CXX_COMPILER:\w+=(.+)$", settings, re.M)
    return output(compiler, "-dumpfullversion", "-dumpversion").strip()


def gather(build: Path, copied: Iterable[Path], folder: Path) -> list[str]:
    """Fills `folder`, and returns the folders of the inputs whose licences could not be found."""
    files = system_inputs(build) | set(copied)
    packages = owners(files)
    (folder / COMMON_LICENCES.name).mkdir(parents=True, exist_ok=True)
    shutil.copyfile(ROOT / "LICENSE", folder / "whorl.txt")

    listing = output("dpkg-query", "--show", "--showformat",
                     "${Package} ${source:Package} ${source:Version}\n",
                     *set(packages.values())) if packages else ""
    unowned = files - packages.keys()
    from_gcc = {file for file in unowned if GCC_NOTICES.exists() and PART_OF_GCC.search(str(file))}
    unknown = {os.path.dirname(file) for file in unowned - from_gcc}
    versions: dict[str, str] = {}
    for package, source, version in sorted(map(str.split, listing.splitlines())):
        notices = Path("/usr/share/doc", package, "copyright")
        if not notices.exists():
            unknown.add(str(notices.parent))
            continue
        versions[source] = version
        copy_notices(notices, source, folder)

    lines = [f"{source}={version}\n" for source, version in sorted(versions.items())]
    if from_gcc:
        copy_notices(GCC_NOTICES, "gcc", folder)
        lines.append(f"\nGCC {compiler_version(build)} did not come from apt. Its licence is in "
                     f"gcc.txt, and its source is at\n{GCC_SOURCE}\n")
    if unknown:
        lines += ["\nNo notices were found for the code from these folders:\n",
                  *(f"{name}\n" for name in sorted(unknown))]
    (folder / "README.txt").write_bytes(os.fsencode(INDEX_HEADING + "".join(lines)))
    return sorted(unknown)


def gather_all(build: Path, copied: Iterable[Path], folder: Path) -> None:
    """For a package that is to be passed on, which must lack no licence."""
    if unknown := gather(build, copied, folder):
        raise PackagingError(
            "a package must carry the licences of what is in it, which are taken from Debian's "
            f"packages, and none was found for {', '.join(unknown)}. Run scripts/package on Debian "
            "12 or 13, with the system's own libraries; a container or a chroot will do.")
