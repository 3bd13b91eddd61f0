"""Markdown and MDX: blocks by markdown-it, and inline markup with its offsets."""
