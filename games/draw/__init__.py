"""Who sits where: drawing a round, seats and rests."""
