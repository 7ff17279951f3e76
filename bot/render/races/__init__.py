"""What is said about a race. No letter of a round is shown until that round is over."""
