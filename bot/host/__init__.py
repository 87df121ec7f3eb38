"""Running the bot: starting, stopping, checking and looking after it."""
