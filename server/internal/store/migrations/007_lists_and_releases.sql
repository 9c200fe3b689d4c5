-- +goose Up
CREATE TABLE list_sources (
    id       TEXT PRIMARY KEY,
    etag     TEXT NOT NULL,
    checksum TEXT NOT NULL,
    names    BIGINT NOT NULL,
    fetched  BIGINT NOT NULL
);

CREATE TABLE list_contents (
    id       TEXT PRIMARY KEY REFERENCES list_sources ON DELETE CASCADE,
    compiled BYTEA NOT NULL
);

CREATE TABLE agent_releases (
    sha256      TEXT PRIMARY KEY,
    version     TEXT NOT NULL,
    arch        TEXT NOT NULL,
    channel     TEXT NOT NULL,
    size        BIGINT NOT NULL,
    signature   BYTEA NOT NULL,
    release_key TEXT NOT NULL,
    UNIQUE (version, arch)
);

CREATE TABLE agent_programs (
    sha256  TEXT PRIMARY KEY REFERENCES agent_releases ON DELETE CASCADE,
    content BYTEA NOT NULL
);
