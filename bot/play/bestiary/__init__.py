"""The creatures that a GM keeps on a server, which come to a table when they are named."""
