"""What games with hit points and a d20 have in common."""
