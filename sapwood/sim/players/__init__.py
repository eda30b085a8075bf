"""Players: their vitals, their belongings, and one script for each primitive of the `Body`."""
