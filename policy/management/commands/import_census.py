from policy.directory.census.command import ImportCommand
from policy.directory.census.employees import CensusImporter


class Command(ImportCommand):
    help = "Preview or import an employee census. Nobody is terminated for being absent from the file."
    importer = CensusImporter
