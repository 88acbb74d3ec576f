"""31, also played as Ride the Bus: hands, the showdown, lives, and the deal card by card."""
