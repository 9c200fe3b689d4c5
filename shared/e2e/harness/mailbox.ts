import { type ParsedMail, simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";
import { listen, waitFor } from "./program";

export interface Mailbox {
  port: number;
  /** Waits for the oldest unread mail to an address, whose subject matches if a pattern is given. */
  next(to: string, subject?: RegExp): Promise<ParsedMail>;
  unread(to: string): ParsedMail[];
  stop(): Promise<void>;
}

/** A real SMTP receiver that keeps what it is sent. */
export async function startMailbox(): Promise<Mailbox> {
  const unread = new Set<{ to: string; mail: ParsedMail }>();
  const smtp = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    onData(stream, session, done) {
      simpleParser(stream).then((mail) => {
        for (const { address } of session.envelope.rcptTo) unread.add({ to: address, mail });
        done();
      }, done);
    },
  });
  const unreadBy = (to: string) => [...unread].filter((entry) => entry.to === to);
  return {
    port: await listen(smtp.server),
    async next(to, subject = /^/) {
      const entry = await waitFor(`a mail to ${to}`, () =>
        unreadBy(to).find(({ mail }) => subject.test(mail.subject ?? "")),
      );
      unread.delete(entry);
      return entry.mail;
    },
    unread: (to) => unreadBy(to).map(({ mail }) => mail),
    stop: () => new Promise((resolve) => smtp.close(resolve)),
  };
}

/** The first web link in a mail's text. */
export function linkIn(mail: ParsedMail): string {
  const link = mail.text?.match(/https?:\/\/\S+/)?.[0];
  if (!link) throw new Error(`This mail holds no link:\n${mail.text}`);
  return link;
}
