import { defineStrings } from "../../i18n";

export const t = defineStrings("account", {
  title: "Account",
  signIn: "Sign-in",
  email: "Email",
  password: "Password",
  changePassword: "Change password",
  noPassword: "Not set: you sign in with an emailed code",
  ownerOnly: "Only the account's owner can change this",
  editFailed: "Error editing account",

  passwordAbout: "Changing it signs you out on your other devices.",
  oldPassword: "Old password",
  newPassword: "New password",
  newPasswordHint: "At least 8 characters.",
  confirmPassword: "Confirm new password",
  passwordChanged: "Password changed",
  forgotten: "Forgot it? Email me a link",
  setPassword: "Set a password",
  setPasswordTitle: "Your account has no password yet",
  setPasswordAbout:
    "You need one to sign in from a browser, and to change your email. We'll send {{email}} a link to choose one.",
  sendLink: "Email me a link",
  linkSent: "We sent a link to {{email}}",
  linkFailed: "Error requesting password reset",

  changeEmail: "Change email",
  currentEmail: "You sign in as {{email}}.",
  newEmail: "New email",
  newEmailHint: "We'll send a link there. Nothing changes until you open it.",
  sameEmail: "That is already your email",
  sendConfirmation: "Send link",
});
