"""All SQL, and the files that hold it."""
