"""What is stored: records, the ledger, and the state that holds them."""
