"""What a finding is, and the rules that findings belong to."""
