"""Running jobs on Dask workers."""
