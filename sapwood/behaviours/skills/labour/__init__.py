"""Scripts that get, make and store things. Skills and reflexes are built from them with `yield from`."""
