"""What a user has made: frozen values that edits replace rather than change."""
