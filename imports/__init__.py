"""Files in: member lists, score lists and series results."""
