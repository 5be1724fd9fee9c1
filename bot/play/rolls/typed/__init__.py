"""What the words of a roll mean at this table. `meaning` reads them whole."""
