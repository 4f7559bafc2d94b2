"""A delve with no GM: the rooms that are dealt, and the choices that the players have."""
