"""NumPy and Pillow write what cleat reads, and read what it writes."""

import io
import json
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from conftest import ELEMENTS, Cleat
from numpy.testing import assert_array_equal
from PIL import Image, ImageOps

SCALARS = {
    "bool": "?",
    "signed char": "i1",
    "unsigned char": "u1",
    "short": "i2",
    "unsigned short": "u2",
    "int": "i4",
    "unsigned int": "u4",
    "long": "i8",
    "unsigned long": "u8",
    "cleat::half": "f2",
    "float": "f4",
    "double": "f8",
    "std::complex<float>": "c8",
    "std::complex<double>": "c16",
}
POINT = [("x", "f4"), ("y", "f4")]
RECORD = [
    ("tag", "i1"),
    ("xy", "f4", 2),
    ("where", POINT),
    ("id", "i8"),
    ("alive", "?"),
]
RECORD += [("tint", "u1")]


def keep(element, source, *more):
    return ["run", ELEMENTS, f"keep<{element}>", f"v={source}", "--range", "0", *more]


def through(cleat, element, source, *more):
    cleat(*keep(element, source, "-o", "v=result.npy", *more))
    return np.load("result.npy")


def extremes(code):
    dtype = np.dtype(code)
    if dtype.kind == "b":
        values = [True, False, True, True, False, False]
    elif dtype.kind in "iu":
        values = [np.iinfo(dtype).min, np.iinfo(dtype).max, 0, 1, 2, 100]
    else:
        limits = np.finfo(dtype)
        values = [limits.min, limits.smallest_subnormal, -0.0, 1 / 3, np.nan, -np.inf]
    result = np.array(values, dtype).reshape(2, 3)
    if dtype.kind == "c":
        result.imag = 0.1
    return result


def noise(*shape, dtype="u1"):
    return np.random.default_rng(1).integers(
        0, np.iinfo(dtype).max, shape, dtype, endpoint=True
    )


@pytest.mark.parametrize("element", SCALARS)
def test_every_scalar_survives_every_exact_format(cleat, element):
    data = extremes(SCALARS[element])
    np.save("in.npy", np.asfortranarray(data.astype(data.dtype.newbyteorder(">"))))
    names = ["out.npy", "out.csv", "out.json", "out.bin"]
    cleat(*keep(element, "in.npy", *(f"-ov={name}" for name in names)))
    assert Path("out.bin").read_bytes() == data.tobytes()
    for name in names:
        again = through(cleat, element, name, "--shape", "v=2x3")
        assert (again.dtype, again.tobytes()) == (data.dtype, data.tobytes()), name


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_npy_versions(cleat, version):
    data = np.asfortranarray(np.arange(24.0).reshape(2, 3, 4))
    with open("IN.NPY", "wb") as file:
        np.lib.format.write_array(file, data, version)
    assert_array_equal(through(cleat, "int", "IN.NPY"), data)


@pytest.mark.parametrize("code", ["?", ">u2", "f2", "longdouble", ">f8"])
def test_npy_numbers_convert_to_complex(cleat, code):
    np.save("in.npy", np.array([1, 0, 1], code))
    assert through(cleat, "std::complex<float>", "in.npy").tolist() == [1, 0, 1]


def test_npy_numbers_round_to_float(cleat):
    for data in [np.array([0.1, -np.inf, 1e-60]), np.array([2**53 + 2**29 + 1, -3])]:
        np.save("in.npy", data)
        assert_array_equal(through(cleat, "float", "in.npy"), data.astype("f4"))
    np.save("in.npy", [0, 1e39])
    assert "element [1]: 1e+39 is out" in cleat.refusal(1, *keep("float", "in.npy"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (np.array([1, 2.5]), "element [1]: 2.5 is not a whole number"),
        (np.array([[1], [300]]), "element [1, 0]: 300 is out of the range of uchar"),
        (np.array([1j]), "holds complex<double>"),
        (np.array([1, "a"], object), "Python objects"),
        (np.array(["a"]), "holds no numbers"),
    ],
)
def test_npy_that_does_not_fit_is_refused(cleat, data, cause):
    np.save("in.npy", data)
    assert "in.npy: " in (message := cleat.refusal(1, *keep("unsigned char", "in.npy")))
    assert cause in message


@pytest.mark.parametrize(
    ("shape", "cause"), [((10**12,), "truncated"), ((2**40, 2**40), "overflows")]
)
def test_npy_that_claims_too_much_is_refused(cleat, shape, cause):
    with open("in.npy", "wb") as file:
        header = {"descr": "<f4", "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(file, header)
    assert cause in cleat.refusal(1, *keep("float", "in.npy"))


def test_records_match_by_name(cleat):
    rows = [
        (65, [1, 2], (3, 4.5), 2**63 - 1, True, 7),
        (66, [5, 6], (7, 8), -1, False, 0),
    ]
    expected = np.array(rows, RECORD)
    other = np.zeros(
        2, [("note", "U3"), ("ID", ">i8"), *(f for f in RECORD[::-1] if f[0] != "id")]
    )
    for name in expected.dtype.names:
        other["ID" if name == "id" else name] = expected[name]
    np.save("in.npy", other)
    cleat(
        *keep(
            "record",
            "in.npy",
            "-ov=out.csv",
            "-ov=out.json",
            "-ov=out.bin",
            "-ov=out.npy",
        )
    )
    for name in ["out.csv", "out.json", "out.bin", "out.npy"]:
        assert_array_equal(through(cleat, "record", name).astype(RECORD), expected)
    assert (
        Path("out.csv")
        .read_text()
        .startswith("tag,xy[0],xy[1],where.x,where.y,id,alive,tint\n")
    )
    assert json.loads(Path("out.json").read_text())[0]["where"] == {"x": 3, "y": 4.5}
    np.save("in.npy", expected[["tag", "id"]])
    assert "no field is named 'xy[0]'" in cleat.refusal(1, *keep("record", "in.npy"))


def test_bit_fields_become_whole_fields(cleat):
    data = through(cleat, "flags", '[{"level":-4,"count":2047,"on":true}]')
    assert data.tolist() == [(-4, 2047, True)]
    Path("result.npy").rename("in.npy")
    assert through(cleat, "flags", "in.npy").tolist() == data.tolist()


def test_triples_over_raw_bytes(cleat):
    triple = "std::array<unsigned char, 3>"
    Path("in.bin").write_bytes(bytes(range(15)))
    assert_array_equal(through(cleat, triple, "in.bin"), np.arange(15).reshape(5, 3))
    assert "not a multiple of 4" in cleat.refusal(1, *keep("int", "in.bin"))


@pytest.mark.parametrize(
    ("name", "separator"), [("a.csv", ","), ("a.tsv", "\t"), ("a.txt", " ")]
)
def test_text_tables(cleat, name, separator):
    data = np.random.default_rng(1).normal(size=(300, 4)) * 1e5
    np.savetxt(name, data, delimiter=separator, header="made by NumPy")
    cleat(*keep("double", name, "-o", f"v=out.{name}"))
    assert_array_equal(np.loadtxt(f"out.{name}", delimiter=separator), data)


@pytest.mark.parametrize("shape", [(5, 7), (5, 7, 2), (5, 7, 3), (5, 7, 4)])
def test_png_of_8_bits(cleat, shape):
    Image.fromarray(noise(*shape)).save("in.png")
    assert_array_equal(
        through(cleat, "float", "in.png", "-o", "v=out.png"), noise(*shape)
    )
    assert_array_equal(Image.open("out.png"), noise(*shape))


def test_png_of_16_bits(cleat):
    grey, colour = noise(4, 6, dtype="u2"), noise(4, 6, 3, dtype="u2")
    Image.fromarray(grey).save("in.png")
    assert_array_equal(
        through(cleat, "unsigned short", "in.png", "-o", "v=out.png"), grey
    )
    assert_array_equal(Image.open("out.png"), grey)
    np.save("in.npy", colour)
    cleat(*keep("unsigned short", "in.npy", "-o", "v=out.png"))
    assert_array_equal(
        Image.open("out.png"), colour >> 8
    )  # Pillow keeps the high bytes.
    assert_array_equal(through(cleat, "int", "out.png"), colour)


def test_png_with_a_palette_or_one_bit(cleat):
    image = Image.fromarray(noise(5, 7, 3)).quantize(4)
    image.save("in.png")
    assert_array_equal(through(cleat, "int", "in.png"), image.convert("RGB"))
    image.save("in.png", transparency=1)
    assert_array_equal(
        through(cleat, "int", "in.png"), Image.open("in.png").convert("RGBA")
    )
    Image.fromarray(noise(5, 7) > 99).save("in.png")
    assert_array_equal(through(cleat, "bool", "in.png"), noise(5, 7) > 99)


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return (
        struct.pack(">I", len(data))
        + kind
        + data
        + struct.pack(">I", zlib.crc32(kind + data))
    )


@pytest.mark.parametrize("bits", [1, 2, 4])
@pytest.mark.parametrize("palette", [False, True])
@pytest.mark.parametrize("interlaced", [False, True])
def test_png_of_under_8_bits(
    cleat: Cleat, bits: int, palette: bool, interlaced: bool
) -> None:
    pixels = noise(9, 11)
    adam7 = [
        (0, 8, 0, 8),
        (0, 8, 4, 8),
        (4, 8, 0, 4),
        (0, 4, 2, 4),
        (2, 4, 0, 2),
        (0, 2, 1, 2),
    ]
    passes = [*adam7, (1, 2, 0, 1)] if interlaced else [(0, 1, 0, 1)]
    rows = b"".join(
        b"\0" + np.packbits(np.unpackbits(row[:, None], axis=1)[:, :bits]).tobytes()
        for top, down, left, across in passes
        for row in pixels[top::down, left::across]
    )
    chunks = [
        (b"IHDR", struct.pack(">IIBBBBB", 11, 9, bits, 3 * palette, 0, 0, interlaced)),
        (b"PLTE", noise(3 << bits).tobytes()) if palette else (b"tRNS", b"\0\1"),
        (b"IDAT", zlib.compress(rows)),
        (b"IEND", b""),
    ]
    Path("in.png").write_bytes(
        b"\x89PNG\r\n\x1a\n" + b"".join(png_chunk(*c) for c in chunks)
    )
    image = Image.open("in.png")
    assert_array_equal(
        through(cleat, "int", "in.png"), image.convert("RGB") if palette else image
    )


@pytest.mark.parametrize(
    ("name", "shape"), [("a.jpg", (5, 7)), ("a.jpg", (5, 7, 3)), ("a.png", (5, 7, 4))]
)
def test_a_photo_is_turned_upright(
    cleat: Cleat, name: str, shape: tuple[int, ...]
) -> None:
    for orientation in range(10):
        exif = Image.Exif()
        exif.endian = "<>"[orientation % 2]
        exif[0x112] = orientation
        Image.fromarray(noise(*shape)).save(name, exif=exif)
        upright = ImageOps.exif_transpose(Image.open(name))
        assert_array_equal(through(cleat, "int", name, "-o", f"v={name}"), upright)
        assert ImageOps.exif_transpose(Image.open(name)).size == upright.size


def test_a_jpeg_with_a_harmless_slip_is_read(cleat: Cleat) -> None:
    Image.fromarray(noise(16, 16, 3)).save("clean.jpg")
    data = Path("clean.jpg").read_bytes()
    scan = data.index(b"\xff\xda")
    adobe = b"\xff\xee\0\x0eAdobe\0\x64\0\0\0\0\x07"
    for slip, changed in {
        "a scan that claims no coefficients": data[: scan + 12]
        + b"\0"
        + data[scan + 13 :],
        "an unknown colour transform": data[:2] + adobe + data[20:],
        "an unknown version": data[:11] + b"\3" + data[12:],
        "bytes between segments": data[:scan] + b"\0\0" + data[scan:],
        "damaged EXIF data": data[:2] + b"\xff\xe1\0\x0bExif\0\0MM\0" + data[2:],
        "no end marker": data[:-2],
    }.items():
        Path("in.jpg").write_bytes(changed)
        assert_array_equal(
            through(cleat, "int", "in.jpg"), Image.open("clean.jpg"), slip
        )


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_that_lacks_pixels_is_refused(cleat: Cleat, progressive: bool) -> None:
    Image.fromarray(noise(32, 32, 3)).save("in.jpg", progressive=progressive)
    data = Path("in.jpg").read_bytes()
    for damaged in [
        data[:-4],
        data[: data.rindex(b"\xff\xda")],
        data[:-60] + data[-2:],
    ]:
        Path("in.jpg").write_bytes(damaged)
        assert "not a sound JPEG" in cleat.refusal(1, *keep("int", "in.jpg"))


def test_a_struct_takes_in_the_channels(cleat):
    Image.fromarray(noise(5, 7, 3)).save("in.png")
    pixels = through(cleat, "rgb", "in.png", "-o", "v=out.png")
    assert_array_equal(pixels["g"], noise(5, 7, 3)[:, :, 1])
    assert_array_equal(Image.open("out.png"), noise(5, 7, 3))
    Image.fromarray(noise(5, 7, 4)).save("in.png")
    assert "the last axis must be 3" in cleat.refusal(1, *keep("rgb", "in.png"))


@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_jpeg(cleat, mode):
    Image.radial_gradient("L").resize((50, 30)).convert(mode).save(
        "in.jpg", progressive=True
    )
    data = through(cleat, "int", "in.jpg", "-o", "v=out.jpeg")
    assert_array_equal(data, Image.open("in.jpg"))
    assert np.abs(np.array(Image.open("out.jpeg")) - data).max() <= 4


@pytest.mark.parametrize("name", ["in.png", "in.jpg"])
def test_a_truncated_image_is_refused(cleat, name):
    Image.fromarray(noise(64, 64)).save(name)
    Path(name).write_bytes(Path(name).read_bytes()[:2000])
    assert f"{name}: not a sound" in cleat.refusal(1, *keep("int", name))


def test_a_png_that_claims_too_much_is_refused(cleat):
    Image.fromarray(noise(4, 4)).save("in.png")
    data = Path("in.png").read_bytes()
    header = png_chunk(b"IHDR", struct.pack(">II", 90_000, 90_000) + data[24:29])
    Path("in.png").write_bytes(data[:8] + header + data[33:])
    assert "claims more pixels" in cleat.refusal(1, *keep("int", "in.png"))


def test_what_an_image_cannot_hold_is_refused(cleat):
    assert "an image is HxW" in cleat.refusal(1, *keep("int", "[1,2]", "-ov=out.png"))
    assert "[0, 1] is -1" in cleat.refusal(1, *keep("int", "[[1,-1]]", "-ov=out.png"))
    assert "no alpha" in cleat.refusal(1, *keep("int", "zeros:2x2x4", "-ov=out.jpg"))
    assert not list(Path().iterdir())


def test_standard_streams(cleat):
    buffer = io.BytesIO()
    np.save(buffer, noise(300, 400))
    piped = cleat(*keep("int", "-", "-o", "v=-"), input=buffer.getvalue()).stdout
    assert_array_equal(np.load(io.BytesIO(piped)), noise(300, 400))
    assert (
        cleat.text(*keep("int", "-", "-o", "v=csv:-"), input=b" [[1,2],[3,4]]")
        == "1,2\n3,4\n"
    )
    assert (
        cleat.text(*keep("short", "bin:-", "-o", "v=json:-"), input=b"\1\1")
        == "[257]\n"
    )


def test_generators(cleat):
    assert through(cleat, "int", "iota:2x2").tolist() == [[0, 1], [2, 3]]
    assert through(cleat, "rgb", "ones:1").tolist() == [(1, 1, 1)]
    assert through(cleat, "int", "7", "--shape", "v=2").tolist() == [7, 7]
    assert set(through(cleat, "colour", "random:100")) == {0, 1, 7}
    first = through(cleat, "float", "random:1e4:seed=1")
    assert 0 <= first.min() < 0.01 and 0.99 < first.max() < 1
    assert_array_equal(through(cleat, "float", "random:1e4:seed=1"), first)
    assert (through(cleat, "float", "random:1e4:seed=2") != first).all()
