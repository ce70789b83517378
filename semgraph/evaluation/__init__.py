"""How well decisions agree with known labels. No database here."""
