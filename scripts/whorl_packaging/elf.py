"""Edits the dynamic symbols of a 64-bit little-endian ELF file, in ways that patchelf cannot.

The layout is that of the System V ABI, and of the Linux Standard Base for symbol versions.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SHT_DYNSYM, SHT_GNU_VERNEED, SHT_GNU_VERSYM = 11, 0x6FFFFFFE, 0x6FFFFFFF
STB_GLOBAL, STB_GNU_UNIQUE = 1, 10
VER_NDX_GLOBAL = 1
SYMBOL_SIZE = 24


def is_dynamic(path: Path) -> bool:
    """Whether it is a program or library that needs shared libraries."""
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF" and SHT_GNU_VERNEED in Elf(path).sections


@dataclass(frozen=True)
class Section:
    offset: int
    size: int
    link: int


@dataclass(frozen=True)
class NeededVersion:
    """A version that the loader must find in some library, such as GLIBC_2.36."""
    name: str
    index: int
    offset: int


class Elf:
    """A symbol is known by its place in the table. Nothing is written until `save`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = bytearray(path.read_bytes())
        start, size, count = self._read("<40xQ10xHH", 0)
        headers = [self._read("<4xI16xQQI", start + size * i) for i in range(count)]
        self._all_sections = [Section(*header[1:]) for header in headers]
        self.sections = {header[0]: Section(*header[1:]) for header in headers}

    def _read(self, layout: str, offset: int) -> tuple[int, ...]:
        return struct.unpack_from(layout, self.data, offset)

    def _string(self, offset: int) -> str:
        start = self._all_sections[self.sections[SHT_DYNSYM].link].offset + offset
        return self.data[start:self.data.index(0, start)].decode()

    def _entry(self, symbol: int) -> int:
        return self.sections[SHT_DYNSYM].offset + SYMBOL_SIZE * symbol

    def _version_entry(self, symbol: int) -> int:
        return self.sections[SHT_GNU_VERSYM].offset + 2 * symbol

    def _symbols(self) -> range:
        return range(self.sections[SHT_DYNSYM].size // SYMBOL_SIZE)

    def _chain(self, offset: int, layout_of_link: str) -> Iterator[int]:
        """The offsets of records that each give the distance to the next."""
        step = 1
        while step:
            yield offset
            step, = self._read(layout_of_link, offset)
            offset += step

    def needed_versions(self) -> Iterator[NeededVersion]:
        for library in self._chain(self.sections[SHT_GNU_VERNEED].offset, "<12xI"):
            for offset in self._chain(library + self._read("<8xI", library)[0], "<12xI"):
                index, name = self._read("<6xHI", offset)
                yield NeededVersion(self._string(name), index, offset)

    def symbols_of(self, version: NeededVersion) -> dict[str, int]:
        return {self._string(self._read("<I", self._entry(symbol))[0]): symbol
                for symbol in self._symbols()
                if self._read("<H", self._version_entry(symbol))[0] & 0x7FFF == version.index}

    def accept_any_version(self, symbol: int) -> None:
        struct.pack_into("<H", self.data, self._version_entry(symbol), VER_NDX_GLOBAL)

    def drop_prefix(self, symbol: int, prefix: str) -> None:
        """Only for an undefined symbol, which no hash table lists."""
        name, = self._read("<I", self._entry(symbol))
        struct.pack_into("<I", self.data, self._entry(symbol), name + len(prefix))

    def replace_version(self, old: NeededVersion, new: NeededVersion) -> None:
        for field in 0, 8:  # The name's hash, and the name.
            struct.pack_into("<I", self.data, old.offset + field,
                             *self._read("<I", new.offset + field))

    def make_unique_symbols_ordinary(self) -> None:
        for symbol in self._symbols():
            info = self._entry(symbol) + 4
            if self.data[info] >> 4 == STB_GNU_UNIQUE:
                self.data[info] = STB_GLOBAL << 4 | self.data[info] & 15

    def save(self) -> None:
        self.path.write_bytes(self.data)
