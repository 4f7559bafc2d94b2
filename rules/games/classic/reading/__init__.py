"""The classic reader: `layout` cuts text into labelled fields, and `fields` and `attacks` read each."""
