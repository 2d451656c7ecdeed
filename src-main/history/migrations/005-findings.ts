export default `
-- Derived from the samples, and safe to empty.
CREATE TABLE diagnoses (
  measurement_id INTEGER PRIMARY KEY REFERENCES measurements ON DELETE CASCADE,
  premises TEXT NOT NULL, -- a hash of all that the result depends on
  result TEXT NOT NULL -- JSON
) STRICT;
`
