"""What play hands to cards: plain values that hold only what their audience may know."""
