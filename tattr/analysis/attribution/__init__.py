"""Who translated this? `answer.attribute` is the way in."""
