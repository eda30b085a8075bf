"""Building: choose a site, get the materials, and work until the world matches a blueprint."""
