"""The board, the house rules, requests for a seat, and the table itself."""
