import { errorMessages } from "./errors.gen";

export const sessionExpiredMessage = "Your session has expired. Please login again.";
export const connectionLostMessage = "Can't reach the server. Check your connection and try again.";

/** One complaint of a 422 reply. `field` is the request's own name for it, or "" for the request as a whole. */
export interface FieldProblem {
  field: string;
  message: string;
}

interface ErrorBody {
  unique_id?: number;
  detail?: string | { loc?: (string | number)[]; msg: string }[];
  error?: string;
  message?: string;
}

/** The server answered, and said no. */
export class ApiError extends Error {
  readonly status: number;
  readonly uniqueId: number | undefined;
  readonly problems: FieldProblem[];

  constructor(status: number, body: unknown) {
    // A proxy in front of the server answers with a page, which is no message to show.
    const reply: ErrorBody = typeof body === "object" && body !== null ? body : {};
    const problems = Array.isArray(reply.detail)
      ? reply.detail.map(({ loc, msg }) => ({ field: fieldOf(loc ?? []), message: msg }))
      : [];
    const detail = typeof reply.detail === "string" ? reply.detail : problems[0]?.message;
    super(detail ?? reply.error ?? reply.message ?? "");
    this.name = "ApiError";
    this.status = status;
    this.uniqueId = reply.unique_id;
    this.problems = problems;
  }
}

/** The session ended and could not be renewed, so the request was dropped. */
export class SessionExpiredError extends ApiError {
  constructor() {
    super(400, { detail: sessionExpiredMessage });
    this.name = "SessionExpiredError";
  }
}

/** No answer came. This never ends a session. */
export class ConnectionError extends Error {
  constructor(cause: unknown) {
    super(connectionLostMessage, { cause });
    this.name = "ConnectionError";
  }
}

function fieldOf(location: (string | number)[]): string {
  const [first, ...rest] = location;
  return (first === "body" || first === "query" ? rest : location).join(".");
}

const fieldLabels: Record<string, string> = {
  cap: "Data cap",
  channel: "Channel",
  code: "Code",
  day: "Start day",
  email: "Email",
  key: "Wi-Fi password",
  mac: "MAC address",
  name: "Name",
  new: "New password",
  old: "Old password",
  pwd: "Password",
  redemption_code: "Code",
  ssid: "Wi-Fi name",
  timezone: "Time zone",
  verify: "Code",
};

/**
 * The line to show for a failed call: "Error {code}: {message}". `fallback` says what was being
 * attempted; it stands in when the catalogue has no message, followed by the server's reason.
 */
export function describeError(error: unknown, fallback?: string): string {
  if (error instanceof SessionExpiredError || error instanceof ConnectionError) return error.message;
  if (!(error instanceof ApiError))
    return fallback ?? (error instanceof Error ? error.message : String(error));
  if (error.problems.length > 0) {
    return error.problems
      .map(({ field, message }) => `${fieldLabels[field] ?? ""} Error: ${message}`.trimStart())
      .join("\n");
  }
  const known = error.uniqueId === undefined ? undefined : errorMessages[error.uniqueId];
  const message = known ?? [fallback, error.message].filter(Boolean).join(": ");
  return `Error ${error.uniqueId ?? error.status}: ${message || "Unexpected Error"}`;
}

/** The server's complaint about one request field, to show under its input. */
export function fieldError(error: unknown, field: string): string | undefined {
  if (!(error instanceof ApiError)) return undefined;
  return error.problems.find((problem) => problem.field === field)?.message;
}

export function hasErrorId(error: unknown, uniqueId: number): boolean {
  return error instanceof ApiError && error.uniqueId === uniqueId;
}
