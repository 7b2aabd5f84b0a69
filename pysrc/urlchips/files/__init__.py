"""Bytes to text, remarks on how a file was read, walking folders, and saving safely."""
