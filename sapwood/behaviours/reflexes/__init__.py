"""What an agent does unasked, most urgent first."""
