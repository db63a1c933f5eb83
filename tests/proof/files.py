"""Files as phones and scanners make them."""

from io import BytesIO

from PIL import Image, ImageDraw
from pillow_heif import register_heif_opener
from pypdf import PdfWriter

register_heif_opener()


def photo(kind="JPEG", size=(120, 90), mode="RGB", **options):
    """With "PDF", it is a scan: a picture with no text."""
    picture, file = Image.new("RGB", size, "ivory"), BytesIO()
    ImageDraw.Draw(picture).text((size[0] / 10, size[1] / 3), "Certificate", fill="black", font_size=size[0] / 7)
    picture.convert(mode).save(file, kind, **options)
    return file.getvalue()


def pdf(pages=1, **passwords):
    writer, file = PdfWriter(), BytesIO()
    for _ in range(pages):
        writer.add_blank_page(612, 792)
    if passwords:
        writer.encrypt(**passwords)
    writer.write(file)
    return file.getvalue()
