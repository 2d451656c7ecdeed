/** The one broker whose topics feed the whole plant, and what it brought that was not stored. */
export default `
CREATE TABLE plant_broker (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  set_up TEXT NOT NULL,
  session_name TEXT NOT NULL,
  is_on INTEGER NOT NULL DEFAULT 0,
  stored INTEGER NOT NULL DEFAULT 0,
  not_stored INTEGER NOT NULL DEFAULT 0,
  stored_at INTEGER,
  outage_since INTEGER,
  outage_until INTEGER,
  outage_reason TEXT
) STRICT;
CREATE TABLE unstored_topics (
  topic TEXT PRIMARY KEY,
  need TEXT, -- asset, sensor or unit: what the user can state. Null where the message is at fault
  word TEXT NOT NULL,
  asset TEXT, -- its name at the time
  reason TEXT NOT NULL,
  messages INTEGER NOT NULL,
  first_at INTEGER NOT NULL,
  last_at INTEGER NOT NULL,
  is_settled INTEGER NOT NULL
) STRICT;
`
