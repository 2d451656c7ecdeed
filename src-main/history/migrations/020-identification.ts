export default `
ALTER TABLE assets ADD COLUMN tag TEXT; -- its name in the maintenance system
ALTER TABLE assets ADD COLUMN criticality TEXT;
ALTER TABLE assets ADD COLUMN twins TEXT COLLATE NOCASE; -- the name that it shares with its twins
CREATE INDEX assets_by_twins ON assets (twins) WHERE twins NOT NULL;
`
