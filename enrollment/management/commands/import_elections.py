from typing import Any

from django.core.management.base import CommandParser

from enrollment.moving_in.importer import ElectionsImporter
from policy.commands import iso_date
from policy.directory.census.command import ImportCommand, choices_in


class Command(ImportCommand):
    help = "Preview or import the elections that people have in an old system. Nobody is emailed."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--cutover", type=iso_date, required=True, help="earlier pay dates are the old system's")
        parser.add_argument("--year", type=int, help="the plan year, if it is not the one that holds the cutover")

    def make_importer(self, options: dict[str, Any]) -> ElectionsImporter:
        return ElectionsImporter(choices_in(options), self.report, cutover=options["cutover"], year=options["year"])
