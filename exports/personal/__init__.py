"""A person's own data: getting it, and having it erased."""
