"""Writers for the kinds of picture file that Pillow cannot make."""

import struct

import numpy as np


def tiff(samples, photometric, order="<", planar=False, tile=0, tags=None):
    """An uncompressed TIFF of rows, columns and samples. `tags` adds lists of 16-bit values."""
    height, width, count = samples.shape
    samples = samples.astype(samples.dtype.newbyteorder(order))
    planes = np.split(samples, count, 2) if planar else [samples]
    if tile:
        planes = [np.pad(plane, ((0, -height % tile), (0, -width % tile), (0, 0)))
                  for plane in planes]
        blocks = [plane[y:y + tile, x:x + tile] for plane in planes
                  for y in range(0, height, tile) for x in range(0, width, tile)]
    else:
        blocks = [plane[y:y + 3] for plane in planes for y in range(0, height, 3)]
    blocks = [block.astype(samples.dtype).tobytes() for block in blocks]
    sizes = [len(block) for block in blocks]
    offsets = (8 + np.cumsum([0, *sizes[:-1]])).tolist()
    layout = ({322: [tile], 323: [tile], 324: offsets, 325: sizes} if tile
              else {273: offsets, 278: [3], 279: sizes})
    fields = {256: [width], 257: [height], 258: [8 * samples.itemsize] * count, 262: [photometric],
              277: [count], 284: [1 + planar], 339: [3 if samples.dtype.kind == "f" else 1] * count,
              **layout, **(tags or {})}
    body, entries = b"".join(blocks), b""
    for tag, values in sorted(fields.items()):
        data = struct.pack(f"{order}{len(values)}H", *values)
        if len(data) > 4:
            body, data = body + data, struct.pack(order + "I", 8 + len(body))
        entries += struct.pack(order + "HHI", tag, 3, len(values)) + data.ljust(4, b"\0")
    header = (b"II" if order == "<" else b"MM") + struct.pack(order + "HI", 42, 8 + len(body))
    return header + body + struct.pack(order + "H", len(fields)) + entries + bytes(4)


def exr(channels, origin=(0, 0), shown=None):
    """An uncompressed EXR of named float planes, stored from `origin`, in a picture of `shown`."""
    names = sorted(channels)
    height, width = np.shape(channels[names[0]])
    left, top = origin
    shown_width, shown_height = shown or (width, height)
    listed = b"".join(name.encode() + struct.pack("<xi4xii", 2, 1, 1) for name in names) + b"\0"
    attributes = [
        ("channels", "chlist", listed), ("compression", "compression", b"\0"),
        ("dataWindow", "box2i", struct.pack("<4i", left, top, left + width - 1, top + height - 1)),
        ("displayWindow", "box2i", struct.pack("<4i", 0, 0, shown_width - 1, shown_height - 1)),
        ("lineOrder", "lineOrder", b"\0"), ("pixelAspectRatio", "float", struct.pack("<f", 1)),
        ("screenWindowCenter", "v2f", bytes(8)),
        ("screenWindowWidth", "float", struct.pack("<f", 1))]
    header = b"\x76\x2f\x31\x01\2\0\0\0" + b"".join(
        f"{name}\0{kind}\0".encode() + struct.pack("<i", len(data)) + data
        for name, kind, data in attributes) + b"\0"
    rows = [struct.pack("<ii", top + y, 4 * width * len(names))
            + np.array([channels[name][y] for name in names], "<f4").tobytes()
            for y in range(height)]
    offsets = len(header) + 8 * height + len(rows[0]) * np.arange(height)
    return header + offsets.astype("<u8").tobytes() + b"".join(rows)


def flat_jpeg(luma, blue, red, across, down):
    """One block of colour, in which luma has `across` by `down` samples for each of chroma's."""
    def segment(marker, data):
        return bytes([0xff, marker]) + struct.pack(">H", len(data) + 2) + bytes(data)

    def block(step):
        # The size of the step in 4 bits, then the step, then the code that ends a block.
        size = abs(step).bit_length()
        value = step if step >= 0 else step + (1 << size) - 1
        return f"{size:04b}" + (f"{value:0{size}b}" if size else "") + "0"

    steps = [luma - 128] + [0] * (across * down - 1) + [blue - 128, red - 128]
    bits = "".join(map(block, steps))
    scan = np.packbits([int(bit) for bit in bits + "1" * (-len(bits) % 8)]).tobytes()
    frame = struct.pack(">BHHB", 8, 8 * down, 8 * across, 3) + bytes(
        [1, across << 4 | down, 0, 2, 0x11, 0, 3, 0x11, 0])
    return (b"\xff\xd8" + segment(0xdb, [0] + [8] * 64) + segment(0xc0, frame)
            + segment(0xc4, [0, 0, 0, 0, 12] + [0] * 12 + list(range(12)))
            + segment(0xc4, [0x10, 1] + [0] * 15 + [0])
            + segment(0xda, [3, 1, 0, 2, 0, 3, 0, 0, 63, 0])
            + scan.replace(b"\xff", b"\xff\0") + b"\xff\xd9")


def icc_profile(space, tags):
    def padded(data):
        return data + bytes(-len(data) % 4)

    table, body = b"", b""
    for name, data in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(data))
        body += padded(data)
    header = struct.pack(">I4xI4s4s4s12x4s28x", 132 + len(table + body), 0x04000000, b"mntr", space,
                         b"XYZ ", b"acsp") + fixed_point(.9642, 1, .8249)
    return header.ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


def fixed_point(*numbers):
    return np.round(np.array(numbers) * 65536).astype(">i4").tobytes()


def display_p3():
    curve = b"para" + struct.pack(">4xH2x", 3) + fixed_point(2.4, 1 / 1.055, .055 / 1.055,
                                                             1 / 12.92, .04045)
    points = {b"wtpt": (.9642, 1, .8249), b"rXYZ": (.51512, .24120, -.00105),
              b"gXYZ": (.29198, .69225, .04189), b"bXYZ": (.15710, .06657, .78407)}
    tags = {name: b"XYZ \0\0\0\0" + fixed_point(*point) for name, point in points.items()}
    return icc_profile(b"RGB ", {**tags, b"rTRC": curve, b"gTRC": curve, b"bTRC": curve})


def linear_grey():
    return icc_profile(b"GRAY", {b"kTRC": b"curv" + bytes(8)})
