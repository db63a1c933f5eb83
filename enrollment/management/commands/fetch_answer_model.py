from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from enrollment.answers import embedding
from enrollment.answers.model_files import MODEL, has_model
from enrollment.answers.topics import built_in_examples


class Command(BaseCommand):
    help = "Fetch the model that matches questions (23 MB), and have it read the example questions. Safe to repeat."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        folder, examples = settings.ANSWER_MODEL_DIR, built_in_examples()
        if not has_model(folder):
            self.stderr.write(f"Fetching {MODEL} into {folder} ...", self.style.HTTP_INFO)
            try:
                embedding.download(folder)
            except Exception as error:
                raise CommandError(
                    f"{MODEL} could not be fetched from Hugging Face ({type(error).__name__}). Try again, or set "
                    "BENEFITS_ANSWER_MODEL_DIR to a folder that has it."
                ) from error
        if not embedding.stored(folder).keys() >= set(examples):
            self.stderr.write(f"Reading {len(examples):,} example questions ...", self.style.HTTP_INFO)
            try:
                embedding.encoder(folder).store(examples)
            except OSError as error:
                raise CommandError(f"{folder} cannot be written to: {error.strerror}.") from error
        if options["verbosity"]:
            self.stdout.write(f"The model is ready in {folder}.")
