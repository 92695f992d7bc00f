"""Verifies recordings on a Dask cluster. Its interface is `python -m reprise.farm`."""
