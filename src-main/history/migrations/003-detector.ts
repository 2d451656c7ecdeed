export default `
CREATE TABLE detectors (
  digest TEXT PRIMARY KEY,
  active INTEGER NOT NULL DEFAULT 0, -- with none active, the shipped one is in use
  pinned INTEGER NOT NULL DEFAULT 0, -- 1: a model has used it, so it is kept for ever
  training TEXT, -- JSON; null for a copy of a shipped one
  proposer BLOB NOT NULL, -- ONNX
  head BLOB NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_active_detector ON detectors (active) WHERE active;

-- The engineer's boxes. An empty list says that the frame shows nothing to find.
CREATE TABLE frame_boxes (
  frame_id INTEGER PRIMARY KEY REFERENCES frames ON DELETE CASCADE,
  boxes TEXT NOT NULL -- JSON, in frame pixels
) STRICT;
`
