"""Work that outlasts a request, on django-q2. docs/architecture.md shows how to write a job."""
