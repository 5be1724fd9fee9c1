-- JSON from which an entry's sentence is made. Earlier entries keep their words in `detail`.
ALTER TABLE ledger ADD COLUMN facts TEXT;
