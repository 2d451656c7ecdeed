export default `
-- One row, which tells this workspace's backups from another's.
CREATE TABLE identity (id BLOB NOT NULL) STRICT;
INSERT INTO identity VALUES (randomblob(16));
`
