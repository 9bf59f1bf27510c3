"""Programs that run in the sandbox, beside a student's."""
