"""Writes each language's types and calls, and the reference, from flatc's reading of the schemas.

`scripts/generate` runs it. It needs flatc on the PATH, and no Python package.
"""
