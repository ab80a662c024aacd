"""One turn on one box, solved backwards for any payoffs. Nothing here knows of seats or formats."""
