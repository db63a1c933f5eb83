"""Files past each stated limit, and what it costs to refuse them."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

import openpyxl
from django.core.management import CommandError, call_command

from benefits_site.benchmark import company
from enrollment.moving_in import columns
from policy.directory.census.sheets import MOST_BYTES, MOST_ROWS

CENSUS, ELECTIONS = "import_census {}", "import_elections {} --cutover=2027-07-01"
AUDIT = "audit --payroll={} --pay-date=2027-01-15"


def write(folder: Path) -> Iterator[tuple[str, str]]:
    """Each file's description, and the command to give it to. The next one overwrites it."""
    path, row = folder / "oversized", f"{company.PREFIX}000001,medical,PPO_STANDARD\n"
    census, elections = f"{company.HEADINGS}\n", f"{company.ELECTION_HEADINGS}\n"
    for name, command, data in (
        ("A census over 20 MB", CENSUS, census + "x" * MOST_BYTES),
        ("A census with a 20 MB row of commas", CENSUS, census + "," * (MOST_BYTES - 1000)),
        ("A census with too many rows", CENSUS, census + row * 2 * MOST_ROWS),
        ("A workbook with a row of a million cells", CENSUS, None),
        ("Elections with too many rows", ELECTIONS, elections + row * (columns.MOST_ROWS * 3 // 2)),
        ("A register with a 20 MB row of commas", AUDIT, "ID,Code,Amount\n" + "," * (MOST_BYTES - 1000)),
    ):
        path.write_bytes(data.encode() if data else _wide_workbook())
        yield name, command.format(path.name)


def _wide_workbook() -> bytes:
    book, plain, wide = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.worksheets[0].append(company.HEADINGS.split(","))
    book.save(plain)
    row = b'<row r="2">' + b"<c/>" * 1_000_000 + b"</row></sheetData>"
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(wide, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"</sheetData>", row))
    return wide.getvalue()


def is_refused(command: str) -> bool:
    """For its size, and not for some other fault."""
    output = io.StringIO()
    try:
        call_command(*command.split(), stdout=output)
    except CommandError:
        return any(cause in output.getvalue() for cause in ("The file is over", "The file has more than"))
    return False
