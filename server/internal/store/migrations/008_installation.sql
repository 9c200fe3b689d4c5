-- +goose Up
-- What the nodes of one installation share: the secret key's fingerprint, and TLS certificates.
CREATE TABLE installation (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
