// Each rule gives the message for a bad value, or undefined, so it fits react-hook-form's `validate`.
// The server applies the same rules; validation-cases.json holds both to the same messages.

export type Problem = string | undefined;

// Lengths count code points, as the server does.
const characters = (text: string): number => [...text].length;
const utf8Bytes = (text: string): number => new TextEncoder().encode(text).length;
const visibleCharacter = /[\p{L}\p{N}\p{P}\p{S}]/u;
const controlCharacter = /\p{Cc}/u;

export function normalizeEmail(email: string): string {
  return email.trim().toLowerCase();
}

/** Codes ignore case, spaces and dashes. */
export function normalizeCode(code: string): string {
  return code.replace(/[\s\p{Pd}]/gu, "").toUpperCase();
}

export function validateEmail(value: string): Problem {
  const email = normalizeEmail(value);
  if (!email) return "Email is required";
  if (email.length > 254 || !/^[a-z0-9.!#$%&'*+/=?^_`{|}~-]+@[a-z0-9-]+(\.[a-z0-9-]+)+$/.test(email)) {
    return "Enter a valid email address";
  }
}

export function validatePassword(password: string): Problem {
  if (!password) return "Password is required";
  if (characters(password) < 8) return "Password must be at least 8 characters";
}

export function validateNewPassword(password: string, oldPassword: string): Problem {
  return (
    validatePassword(password) ??
    (password === oldPassword ? "New and old passwords should be different" : undefined)
  );
}

export function validatePasswordConfirmation(confirmation: string, password: string): Problem {
  if (!confirmation) return "Confirm your password";
  if (confirmation !== password) return "Passwords don't match";
}

function validateName(value: string, label: string): Problem {
  const name = value.trim();
  if (!visibleCharacter.test(name)) return `${label} is required`;
  if (characters(name) > 64) return "Ensure this value has at most 64 characters.";
  if (!/^[\p{L}\p{M}\p{Nd} _'’-]+$/u.test(name))
    return "Use only letters, numbers, spaces, apostrophes, - and _";
}

export function validateRouterName(name: string): Problem {
  return validateName(name, "Router name");
}

export function validateDeviceName(name: string): Problem {
  return validateName(name, "Device name");
}

export function validateProfileName(value: string): Problem {
  const name = value.trim();
  if (!visibleCharacter.test(name)) return "Profile Name is required.";
  if (characters(name) > 64) return "Ensure this value has at most 64 characters.";
  if (controlCharacter.test(name)) return "Use printable characters only";
}

export function validateTimezone(timezone: string): Problem {
  if (!timezone.trim()) return "Time zone is required";
}

export function validateWifiName(value: string): Problem {
  const name = value.trim();
  if (!name) return "WiFi name is required";
  if (characters(name) < 2) return "WiFi name must be at least 2 characters";
  if (utf8Bytes(name) > 32) return "WiFi name must be at most 32 bytes";
  if (/^[!#;]/.test(name)) return "WiFi name cannot start with !, # or ;";
  if (/[?"$\\[\]+]/.test(name) || controlCharacter.test(name))
    return 'WiFi name cannot contain ? " $ \\ [ ] or +';
}

export function validateWifiPassword(key: string): Problem {
  if (!key) return "Password is required";
  if (!/^[ -~]+$/.test(key)) return "Password can only contain printable ASCII characters";
  if (key.length < 8 || key.length > 63) return "Password must be at least 8 characters and less than 63";
}

export function validateActivationCode(value: string): Problem {
  const code = normalizeCode(value);
  if (!/^\d{5}$/.test(code) || Number(code) < 10_000 || Number(code) > 65_535) {
    return "The activation code is a number from 10000 to 65535";
  }
}
