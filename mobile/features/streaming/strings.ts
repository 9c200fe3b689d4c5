import { defineStrings } from "../../i18n";

export const t = defineStrings("streaming", {
  title: "Streaming",
  subtitle: "Watch each service as if you were in another country. Everything else stays at home.",
  relocation: "Streaming relocation",
  relocationAbout: "Applies to every device at home.",
  enabled: "Streaming relocation enabled successfully",
  disabled: "Streaming relocation disabled successfully",
  enableFailed: "Error enabling streaming relocation",
  disableFailed: "Error disabling streaming relocation",
  isOff: "Relocation is off. Switch it on to choose countries.",
  tip: "After a change, restart the streaming app, or the device that it runs on.",
  loadFailed: "Error loading streaming services",
  noServices: "There are no services available at the moment. Please try again later.",
  noServicesWhy:
    "Relocation needs locations in other countries, and whoever runs this server has not added any.",
  noSuchService: "That service is not offered. These are the ones that are.",

  portable: "Portable services",
  portableAbout: "Your account works everywhere, and each country has its own library.",
  nonPortable: "Non-portable services",
  nonPortableAbout: "These play only in their own countries, and may need an account from there.",
  notRelocated: "Not relocated",
  relocatedTo: "Relocated to {{place}}",
  heldBack: "{{place}}, once relocation is on",
  disable: "Disable relocation",
  relocateFailed: "Error configuring {{service}} in {{place}}",
  stopFailed: "Error disabling streaming relocation for {{service}}",

  seeAll: "See all",
  choose: "Choose a country",
  chooseAbout: "Watch a service as if you were abroad.",
  offOnHome: "Relocation is off",
});
