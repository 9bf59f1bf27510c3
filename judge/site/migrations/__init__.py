"""The steps from each release's database to the next. A released step is never changed."""
