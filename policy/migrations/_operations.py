from django.db.migrations.operations.base import Operation


class CreateModels(Operation):
    """Several `CreateModel`s at once. Taken singly, each rebuilds every model that is related to it."""

    def __init__(self, *operations):
        self.operations = operations

    def describe(self):
        return f"Create {len(self.operations)} models"

    def state_forwards(self, app_label, state):
        state.is_delayed = True
        state.clear_delayed_apps_cache()
        for operation in self.operations:
            operation.state_forwards(app_label, state)

    def database_forwards(self, app_label, schema_editor, from_state, to_state):
        for operation in self.operations:
            operation.database_forwards(app_label, schema_editor, from_state, to_state)

    def database_backwards(self, app_label, schema_editor, from_state, to_state):
        for operation in reversed(self.operations):
            operation.database_backwards(app_label, schema_editor, from_state, to_state)
