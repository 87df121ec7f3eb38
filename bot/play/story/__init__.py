"""What a group tells itself: posts, notes and recaps."""
