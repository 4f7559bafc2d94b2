"""Dice notation, a file for each stage: notation -> tree -> roll -> shown."""
