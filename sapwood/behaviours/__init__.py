"""What an agent does: unasked (`reflexes`), on request (`skills`), and by thinking (`conscious`)."""
