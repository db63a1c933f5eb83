import codecs
from collections.abc import Iterable, Sequence
from tempfile import TemporaryFile

from django.http import FileResponse

from enrollment.exports import spreadsheet


def csv_file(
    name: str, header: Sequence[str], rows: Iterable[Sequence[object]], *, for_excel: bool = True
) -> FileResponse:
    """The whole file is written before any is sent, so a failure can never pass for a short payroll."""
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    # Excel misreads accented names without a byte order mark, and some payroll systems reject one.
    spreadsheet.write(codecs.getwriter("utf-8-sig" if for_excel else "utf-8")(file), header, rows)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{name}.csv", content_type="text/csv; charset=utf-8")
