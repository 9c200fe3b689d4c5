import { defineStrings } from "../../i18n";

export const t = defineStrings("welcome", {
  title: "Welcome to Porchlight",
  tagline: "A safer, calmer internet for everyone at home.",
  email: "Email",
  emailHint: "We'll send you a code. New or returning, it works the same way.",
  needEmail: "Enter a valid email address first",
  continue: "Continue",
  sendFailed: "Error creating account",

  ownServer: "Use your own server",
  changeServer: "Server: {{host}}",
  server: "Server address",
  serverHint: "Where your Porchlight server runs, such as porchlight.example.com",
  serverRequired: "Server address is required",
  serverInvalid: "Enter an address such as porchlight.example.com or http://192.168.1.10:8080",
  serverUnencrypted: "This address is not encrypted. Use it only on your own network.",
  serverNotFound: "No Porchlight server answered at {{address}}",

  confirmTitle: "Check your email",
  sentTo: "We sent an 8-digit code to {{email}}. It works for 15 minutes.",
  noEmail: "Go back and enter your email first",
  code: "Confirmation code",
  needCode: "Enter the code first",
  confirm: "Confirm",
  codeRefused: "The code is either invalid or expired",
  sendAgain: "Send again",
  sentAgain: "A new code is on its way",
  goBack: "Go back",
});
