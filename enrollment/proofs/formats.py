"""Whether an upload is a whole PDF, JPEG, PNG or HEIC, judged by its content.

Decoding a photo can take hundreds of megabytes, and a damaged file can hang or crash a decoder. So `check` runs this
file as a script in a process of its own, and the web process never loads the libraries. It imports nothing of ours.
"""

import io
import subprocess
import sys
import threading

MOST_MEGABYTES, MOST_MEGAPIXELS, MOST_PAGES, MOST_SECONDS = 20, 65, 50, 20
MOST_BYTES = MOST_MEGABYTES * 2**20
#: Enough to read a certificate by.
PREVIEW_SIZE = (1600, 1600)
HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx")
#: The script's exit status when it has written why the file is refused.
REFUSED = 3

TOO_LARGE = f"This file is too large: the limit is {MOST_MEGABYTES} MB. Take a photo or a scan at a lower resolution."
WRONG_TYPE = "This file is not a PDF, JPEG, PNG or HEIC, whatever its name says. Take a photo of the document instead."
DAMAGED = "This {} is damaged, and cannot be opened. Take a new photo, or save the file again."

_decoders = threading.BoundedSemaphore(2)


class Refused(Exception):
    """The text says why, in words for the employee."""


def check(content: bytes) -> tuple[str, bytes]:
    """The file's format, and a small JPEG of it if it is a photo."""
    found = format_of(content)
    try:
        with _decoders:
            script = [sys.executable, "-P", __file__]
            done = subprocess.run(script, input=content, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise Refused(f"This file took over {MOST_SECONDS} seconds to open. Take a photo of the document.") from None
    if done.returncode == REFUSED:
        raise Refused(done.stdout.decode())
    # Killed by a signal: the decoder crashed. Any other failure is the installation's fault, and not the file's.
    if done.returncode < 0:
        raise Refused(DAMAGED.format(found.upper()))
    done.check_returncode()
    return found, done.stdout


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refused(TOO_LARGE)


def format_of(content: bytes) -> str:
    check_size(len(content))
    if not content:
        raise Refused("This file is empty. Take a new photo, or save the file again.")
    if content.startswith(b"\xff\xd8\xff"):
        return "jpeg"
    if content.startswith(b"\x89PNG\r\n\x1a\n"):
        return "png"
    # The first box lists every brand that the file fits, and some phones lead with a general one.
    if content[4:8] == b"ftyp" and any(each in content[8 : int.from_bytes(content[:4])] for each in HEIC_BRANDS):
        return "heic"
    if b"%PDF-" in content[:1024]:
        return "pdf"
    raise Refused(WRONG_TYPE)


def decode(content: bytes) -> bytes:
    """Reads all of it, and returns the preview."""
    found = format_of(content)
    try:
        return _read_pdf(content) if found == "pdf" else _read_photo(content, found)
    except (Refused, ImportError):
        raise
    except Exception as error:
        # Both libraries may raise any exception for a broken file.
        raise Refused(DAMAGED.format(found.upper())) from error


def _read_pdf(content: bytes) -> bytes:
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(content))
    # A records office often locks a PDF against editing, and that one opens with no password.
    if reader.is_encrypted and not reader.decrypt(""):
        raise Refused("This PDF needs a password. Save a copy without one, or take a photo of the document.")
    if not reader.pages:
        raise Refused("This PDF has no pages. Save it again.")
    if len(reader.pages) > MOST_PAGES:
        raise Refused(f"This PDF has {len(reader.pages):,} pages, and the limit is {MOST_PAGES}. Send fewer.")
    for page in reader.pages:
        page.get_contents()
    return b""


def _read_photo(content: bytes, found: str) -> bytes:
    from PIL import Image, ImageOps
    from pillow_heif import register_heif_opener

    register_heif_opener()
    # The limit below takes the place of Pillow's own, and is checked before anything is decoded.
    Image.MAX_IMAGE_PIXELS = None
    photo = Image.open(io.BytesIO(content), formats=["HEIF" if found == "heic" else found.upper()])
    if (megapixels := photo.width * photo.height / 10**6) > MOST_MEGAPIXELS:
        raise Refused(
            f"This photo has {megapixels:,.0f} megapixels, and the limit is {MOST_MEGAPIXELS}. Take it again at a "
            "lower resolution."
        )
    # A scanner's one-bit and sixteen-bit modes shrink badly or not at all.
    if photo.mode.startswith("I"):
        readable = photo.point(lambda level: level / 256).convert("L")
    else:
        readable = photo.convert("L" if photo.mode == "1" else "RGBA") if photo.mode in ("1", "P") else photo
    readable.thumbnail(PREVIEW_SIZE)
    upright = ImageOps.exif_transpose(readable).convert("RGBA")
    # A new image has none of the photo's metadata, such as where it was taken.
    paper, preview = Image.new("RGB", upright.size, "white"), io.BytesIO()
    paper.paste(upright, mask=upright)
    paper.save(preview, "JPEG", quality=80)
    return preview.getvalue()


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(decode(sys.stdin.buffer.read()))
    except Refused as refused:
        sys.stdout.buffer.write(str(refused).encode())
        sys.exit(REFUSED)
