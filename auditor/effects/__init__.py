"""What a command line would do, told without running it. The written guard uses this: Python 3.9, no libraries."""
