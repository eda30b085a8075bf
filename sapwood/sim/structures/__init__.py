"""Generated structures, one a file. `structure.py` says how to add one."""
