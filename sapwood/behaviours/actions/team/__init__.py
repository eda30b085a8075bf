"""What the members of a team do together: gathering a count, and handing things over."""
