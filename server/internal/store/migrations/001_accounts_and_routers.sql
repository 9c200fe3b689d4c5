-- +goose Up
CREATE TABLE accounts (
    id            TEXT PRIMARY KEY,
    email         TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    admin         BOOLEAN NOT NULL,
    created       BIGINT NOT NULL,
    updated       BIGINT NOT NULL
);

CREATE TABLE sessions (
    id              TEXT PRIMARY KEY,
    account_id      TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    impersonator_id TEXT REFERENCES accounts ON DELETE CASCADE,
    generation      BIGINT NOT NULL,
    created         BIGINT NOT NULL,
    expires         BIGINT NOT NULL
);
CREATE INDEX sessions_by_account ON sessions (account_id);
CREATE INDEX sessions_by_impersonator ON sessions (impersonator_id) WHERE impersonator_id IS NOT NULL;

CREATE TABLE verifications (
    link_hash  TEXT PRIMARY KEY,
    code_hash  TEXT NOT NULL,
    email      TEXT NOT NULL,
    account_id TEXT REFERENCES accounts ON DELETE CASCADE,
    tries      BIGINT NOT NULL,
    expires    BIGINT NOT NULL
);
CREATE INDEX verifications_by_email ON verifications (email);

CREATE TABLE attempts (
    subject TEXT PRIMARY KEY,
    used    BIGINT NOT NULL,
    expires BIGINT NOT NULL
);

CREATE TABLE nodes (
    id   TEXT PRIMARY KEY,
    seen BIGINT NOT NULL
);

-- Every reference to a router cascades on update: replacing a router changes its id.
CREATE TABLE routers (
    id              TEXT PRIMARY KEY,
    public_key      TEXT NOT NULL UNIQUE,
    account_id      TEXT REFERENCES accounts,
    name            TEXT NOT NULL,
    mac             TEXT NOT NULL,
    hardware        TEXT NOT NULL,
    status          TEXT NOT NULL,
    plan            TEXT NOT NULL,
    sync            TEXT NOT NULL,
    behind          BOOLEAN NOT NULL,
    node_id         TEXT NOT NULL,
    connection_id   TEXT NOT NULL,
    presence_since  BIGINT NOT NULL,
    address         TEXT NOT NULL,
    network         TEXT NOT NULL,
    activation_code TEXT UNIQUE,
    code_expires    BIGINT NOT NULL,
    found_by        TEXT NOT NULL,
    found_at        BIGINT NOT NULL,
    created         BIGINT NOT NULL,
    claimed         BIGINT NOT NULL,
    updated         BIGINT NOT NULL
);
CREATE INDEX routers_by_account ON routers (account_id);
CREATE INDEX routers_by_mac ON routers (mac);
CREATE INDEX routers_by_network ON routers (network);
CREATE INDEX routers_by_node ON routers (node_id, behind);

CREATE TABLE settings (
    router_id  TEXT NOT NULL REFERENCES routers ON UPDATE CASCADE ON DELETE CASCADE,
    subject_id TEXT NOT NULL,
    name       TEXT NOT NULL,
    value      TEXT NOT NULL,
    since      BIGINT NOT NULL,
    PRIMARY KEY (router_id, subject_id, name)
);

CREATE TABLE pending_settings (
    router_id  TEXT NOT NULL REFERENCES routers ON UPDATE CASCADE ON DELETE CASCADE,
    section    TEXT NOT NULL,
    subject_id TEXT NOT NULL,
    name       TEXT NOT NULL,
    value      TEXT NOT NULL,
    since      BIGINT NOT NULL,
    PRIMARY KEY (router_id, since, subject_id, name)
);

CREATE TABLE profiles (
    id        TEXT PRIMARY KEY,
    router_id TEXT NOT NULL REFERENCES routers ON UPDATE CASCADE ON DELETE CASCADE,
    name      TEXT NOT NULL,
    name_key  TEXT NOT NULL,
    icon      TEXT NOT NULL,
    role      TEXT NOT NULL,
    created   BIGINT NOT NULL,
    updated   BIGINT NOT NULL,
    UNIQUE (router_id, name_key)
);

CREATE TABLE devices (
    id             TEXT PRIMARY KEY,
    router_id      TEXT NOT NULL REFERENCES routers ON UPDATE CASCADE ON DELETE CASCADE,
    profile_id     TEXT NOT NULL REFERENCES profiles DEFERRABLE INITIALLY DEFERRED,
    mac            TEXT NOT NULL,
    name           TEXT NOT NULL,
    type           TEXT NOT NULL,
    hostname       TEXT NOT NULL,
    ipv4           TEXT NOT NULL,
    connection     TEXT NOT NULL,
    guest          BOOLEAN NOT NULL,
    online         BOOLEAN NOT NULL,
    presence_since BIGINT NOT NULL,
    discovered     BIGINT NOT NULL,
    UNIQUE (router_id, mac)
);
CREATE INDEX devices_by_profile ON devices (profile_id);
