import { defineStrings } from "../../i18n";

export const t = defineStrings("pause", {
  pause: "Pause {{name}}",
  resume: "Resume {{name}}",
  pauseTitle: "Pause the internet for {{name}}?",
  resumeTitle: "Re-enable the internet for {{name}}?",
  pauseDone: "Enabling Internet Pause was successful!",
  pauseFailed: "Enabling Internet Pause failed!",
  resumeDone: "Disabling Internet Pause was successful!",
  resumeFailed: "Disabling Internet Pause failed!",
  howLong: "How long",
  halfHour: "For 30 minutes",
  hour: "For an hour",
  morning: "Until morning, {{time}}",
  untilResumed: "Until I resume it",
  yes: "Yes",
  cancel: "Cancel",

  paused: "Paused",
  pausedWith: "Paused with {{profile}}",
  bedtime: "Bedtime until {{time}}",
  timed: "{{cause}} · {{left}}",
  minutesLeft: "{{minutes}} min left",
  hoursLeft: "{{hours}} h left",
  hoursAndMinutesLeft: "{{hours}} h {{minutes}} min left",
});
