"""Storing HR's documents, and reading them back for the chat."""

from functools import lru_cache, partial
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse

from enrollment.answers import pdf
from enrollment.answers.library import Library
from enrollment.answers.model_files import has_model
from enrollment.answers.passages import Passage, Source
from enrollment.models import Document, DocumentPassage, DocumentVersion
from policy.catalog import mark_edited
from policy.jobs import running
from policy.jobs.work import Work
from policy.models import Job
from policy.rules.catalog import Catalog


@transaction.atomic
def switch(document: Document, **flags: bool) -> None:
    """Sets `is_withdrawn` or `must_acknowledge`."""
    if any(getattr(document, name) != value for name, value in flags.items()):
        vars(document).update(flags)
        document.save(update_fields=list(flags))
    mark_edited()


@transaction.atomic
def add_version(document: Document, content: bytes, pages: list[str], by: User | None = None) -> DocumentVersion:
    """`pages` are what `pdf.read_pages` found in `content`. The chat quotes them once `start_indexing` has ended."""
    document.refresh_from_db(from_queryset=Document.objects.select_for_update())
    switch(document, is_withdrawn=False)
    version = document.versions.create(
        number=document.versions.count() + 1, content=content, pages=len(pages), uploaded_by=by
    )
    DocumentPassage.objects.bulk_create(
        DocumentPassage(version=version, page=number, text=text)
        for number, page in enumerate(pages, 1)
        for text in pdf.passages(page)
    )
    return version


class Indexing(Work):
    """Gives each passage its vector."""

    piece_size = 20
    # The model runs outside any transaction, and writing a vector twice does no harm.
    writes = False

    def items(self) -> list[int]:
        return list(DocumentPassage.objects.filter(version=int(self.job.key), vector=None).values_list("pk", flat=True))

    def do(self, items: list[Any]) -> None:
        from enrollment.answers.embedding import encoder

        rows = list(DocumentPassage.objects.filter(pk__in=items))
        for row, vector in zip(rows, encoder(settings.ANSWER_MODEL_DIR).encode(x.text for x in rows), strict=True):
            row.vector = vector.tobytes()
        DocumentPassage.objects.bulk_update(rows, ["vector"])

    def finish(self) -> str:
        DocumentVersion.objects.filter(pk=self.job.key).update(is_indexed=True)
        mark_edited()
        return "Employees can open the document, and the chat can quote it."

    def next_url(self) -> str:
        return reverse("admin:enrollment_document_changelist")


def start_indexing(version: DocumentVersion, by: User | None = None) -> Job | None:
    """None while the model is missing. `index_waiting` takes it up later."""
    if not has_model(settings.ANSWER_MODEL_DIR):
        return None
    return running.start(Indexing, f"Reading {version}", key=str(version.pk), by=by)


def index_waiting() -> None:
    for version in DocumentVersion.objects.current().filter(is_indexed=False):
        if not running.jobs_of(Indexing).filter(key=str(version.pk)).exists():
            start_indexing(version)


def sources(year: int) -> list[Source]:
    return [
        Source(
            id=each.pk,
            title=each.document.title,
            url=each.get_absolute_url(),
            benefit=each.document.benefit,
            plan=each.document.plan,
            is_indexed=each.is_indexed,
            must_acknowledge=each.document.must_acknowledge,
        )
        for each in DocumentVersion.objects.current().filter(document__year=year)
    ]


# A version never changes, and its address is never used again.
@lru_cache(maxsize=32)
def _passages(source: Source) -> list[Passage]:
    rows = DocumentPassage.objects.filter(version=source.id).values_list("page", "text", "vector")
    return [Passage(source=source, page=page, text=text, vector=bytes(vector)) for page, text, vector in rows if vector]


@lru_cache(maxsize=4)
def _sources_at(version: str, year: int) -> list[Source]:
    return sources(year)


def library(catalog: Catalog) -> Library:
    """Every change to a document marks the catalog as edited, so a question needs no query to learn of it."""
    documents = partial(_sources_at, catalog.version)
    return Library(model_folder=settings.ANSWER_MODEL_DIR, documents=documents, passages=_passages)
