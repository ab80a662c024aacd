"""What crosses the wire: commands in, frames and records out."""
