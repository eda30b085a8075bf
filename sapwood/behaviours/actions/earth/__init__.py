"""Earthworks: making a set of cells into what each should be."""
