import subprocess
import sys
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from enrollment.proofs import formats
from tests.proof.files import pdf, photo


def half(content):
    return content[: len(content) // 2]


GOOD = {
    "jpeg": ("jpeg", lambda: photo()),
    "progressive, in CMYK": ("jpeg", lambda: photo(mode="CMYK", progressive=True)),
    "with a phone's depth map": ("jpeg", lambda: photo("MPO", save_all=True, append_images=[Image.new("L", (9, 9))])),
    "with a motion photo's video": ("jpeg", lambda: photo() + b"\0\0\0\x18ftypmp42" + bytes(500)),
    "png": ("png", lambda: photo("PNG", mode="RGBA")),
    "one bit": ("png", lambda: photo("PNG", mode="1")),
    "palette": ("png", lambda: photo("PNG", mode="P")),
    "heic": ("heic", lambda: photo("HEIF")),
    "scan": ("pdf", lambda: photo("PDF")),
    "locked against editing": ("pdf", lambda: pdf(user_password="", owner_password="clerk", algorithm="AES-128")),
}
BAD = {
    "empty": ("is empty", lambda: b""),
    "a page": ("not a PDF, JPEG, PNG or HEIC", lambda: b"<html><p>Certificate</p></html>"),
    "gif": ("not a PDF, JPEG, PNG or HEIC", lambda: photo("GIF")),
    "video": ("not a PDF, JPEG, PNG or HEIC", lambda: b"\0\0\0\x14ftypqt  \0\0\0\0qt  " + bytes(99)),
    "half a jpeg": ("JPEG is damaged", lambda: half(photo())),
    "half a png": ("PNG is damaged", lambda: half(photo("PNG"))),
    "half a heic": ("HEIC is damaged", lambda: half(photo("HEIF"))),
    "half a pdf": ("PDF is damaged", lambda: half(photo("PDF"))),
    "only a heading": ("PDF is damaged", lambda: b"%PDF-1.7\nhello\n%%EOF"),
    "password": ("needs a password", lambda: pdf(user_password="secret")),
    "no pages": ("no pages", lambda: pdf(0)),
    "long": ("51 pages, and the limit is 50", lambda: pdf(51)),
    "huge": ("the limit is 20 MB", lambda: photo().ljust(formats.MOST_BYTES + 1)),
}


@pytest.mark.parametrize(("expected", "make"), GOOD.values(), ids=GOOD)
def test_what_phones_and_scanners_make_is_taken(expected, make):
    content = make()
    assert formats.format_of(content) == expected
    preview = formats.decode(content)
    assert preview == b"" if expected == "pdf" else Image.open(BytesIO(preview)).size == (120, 90)


@pytest.mark.parametrize(("cause", "make"), BAD.values(), ids=BAD)
def test_anything_else_is_refused_with_its_cause(cause, make):
    with pytest.raises(formats.Refused, match=cause):
        formats.decode(make())


def test_a_small_file_of_too_many_pixels_is_refused():
    Image.new("1", (9000, 9000)).save(file := BytesIO(), "PNG")
    with pytest.raises(formats.Refused, match="81 megapixels, and the limit is 65"):
        formats.decode(file.getvalue())


def test_a_sixteen_bit_scan_keeps_its_greys():
    Image.new("I;16", (20, 20), 0x8000).save(file := BytesIO(), "PNG")
    assert Image.open(BytesIO(formats.decode(file.getvalue()))).getpixel((9, 9)) == (128, 128, 128)


def test_a_preview_is_small_and_upright_and_says_nothing_of_the_phone():
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "Phone"})
    found, preview = formats.check(photo(size=(3200, 1600), exif=exif))
    assert (found, Image.open(BytesIO(preview)).size) == ("jpeg", (800, 1600))
    assert b"Phone" not in preview


def test_a_file_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(formats, "MOST_SECONDS", 0)
    with pytest.raises(formats.Refused, match="seconds to open"):
        formats.check(photo())


def test_checking_a_file_loads_no_decoder_in_the_process_that_asks():
    script = (
        "import sys; from enrollment.proofs import formats; "
        "print(formats.check(sys.stdin.buffer.read())[0], {'PIL', 'pillow_heif', 'pypdf'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], input=photo("HEIF"), capture_output=True, check=True)
    assert done.stdout.split() == [b"heic", b"set()"]
