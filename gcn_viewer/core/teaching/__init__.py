"""What a lecture needs of the engine: hidden values, insights, lessons and exercises."""
