-- +goose Up
CREATE TABLE audit_entries (
    id            TEXT PRIMARY KEY,
    at            BIGINT NOT NULL,
    admin         TEXT NOT NULL,
    address       TEXT NOT NULL,
    action        TEXT NOT NULL,
    account_id    TEXT NOT NULL,
    account_email TEXT NOT NULL,
    detail        TEXT NOT NULL,
    outcome       TEXT NOT NULL,
    reason        TEXT NOT NULL
);
CREATE INDEX audit_entries_by_account ON audit_entries (account_id, at);

CREATE TABLE server_values (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE mail_templates (
    name         TEXT PRIMARY KEY,
    subject      TEXT NOT NULL,
    body         TEXT NOT NULL,
    button_label TEXT NOT NULL,
    button_url   TEXT NOT NULL
);
INSERT INTO mail_templates (name, subject, body, button_label, button_url) VALUES
    ('maintenance', 'Planned maintenance',
     'Porchlight will be down briefly for maintenance. Your internet stays on, and your router keeps every pause, bedtime and filter meanwhile.', '', ''),
    ('service-restored', 'Porchlight is working again',
     'We have fixed the problem that kept the app from reaching your router. There is nothing that you need to do, and we are sorry for the trouble.', '', '');

CREATE TABLE mailings (
    id         TEXT PRIMARY KEY,
    template   TEXT NOT NULL,
    newsletter BOOLEAN NOT NULL,
    total      BIGINT NOT NULL,
    sent       BIGINT NOT NULL,
    failed     BIGINT NOT NULL,
    skipped    BIGINT NOT NULL,
    last_error TEXT NOT NULL,
    created    BIGINT NOT NULL
);

CREATE TABLE mailing_recipients (
    mailing_id TEXT NOT NULL REFERENCES mailings ON DELETE CASCADE,
    email      TEXT NOT NULL,
    attempts   BIGINT NOT NULL,
    PRIMARY KEY (mailing_id, email)
);
CREATE INDEX mailing_recipients_in_turn ON mailing_recipients (mailing_id, attempts, email);

CREATE TABLE mail_opt_outs (
    email   TEXT PRIMARY KEY,
    created BIGINT NOT NULL
);
