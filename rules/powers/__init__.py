"""Powers, traits and conditions as data, and the one language that they are written in, in every game."""
