/** What the inbox has been told, so that it asks only once. */
export default `
CREATE TABLE inbox_aliases (
  id INTEGER PRIMARY KEY,
  word TEXT NOT NULL,
  asset_id INTEGER REFERENCES assets ON DELETE CASCADE, -- null: a sensor's word on any asset
  sensor TEXT -- null: the word means the asset. A name, since the sensor may be yet to come
) STRICT;
CREATE INDEX inbox_aliases_by_asset ON inbox_aliases (asset_id);
`
