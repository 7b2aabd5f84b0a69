"""Markdown, as CommonMark with GitHub's tables and bare links has it, and MDX."""
