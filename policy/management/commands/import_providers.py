from policy.directory.census.command import ImportCommand
from policy.directory.census.providers import ProviderImporter


class Command(ImportCommand):
    help = "Preview or import a provider directory. Providers who are absent from the file are left as they are."
    importer = ProviderImporter
