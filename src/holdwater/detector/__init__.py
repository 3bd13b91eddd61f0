"""What speaks for and against a quantity being a measured result, and how much."""
