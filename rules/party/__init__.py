"""The party between fights: its purse, its gear and the dungeon clock. It knows no game."""
