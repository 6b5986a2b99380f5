"""`audit fix`: plan repairs in memory, then write them."""
