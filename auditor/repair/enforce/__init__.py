"""`audit enforce`: from the rules under `protect` to native rules and one registered guard."""
