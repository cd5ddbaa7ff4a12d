summary: Unrelated to the rest.
