"""Working on gear: at a station, with levels, on an anvil."""
