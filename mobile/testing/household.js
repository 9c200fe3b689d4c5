// What the server says about a small home, in the shapes of its API.

export const signIn = {
  token: "token-1",
  email: "owner@example.com",
  admin: false,
  expires: 4_000_000_000,
  has_password: true,
  impersonated: false,
};

const state = (value) => ({ state: value, since: 1_700_000_000 });
const network = (ssid) => ({ enabled: true, ssid, key: "wifi-secret", channel: 0, since: 1_700_000_000 });
const inStep = { waiting: false, rejection: "" };
const image = { version: "1.0.0", update: false, pct: -1 };

export function aRouter({ online = true, ...fields } = {}) {
  return {
    id: "router-1",
    name: "Hall",
    timezone: "America/New_York",
    country: "US",
    registered: 1_700_000_000,
    services: {
      online: state(online),
      vpn: state(false),
      "vpn-killswitch": state(false),
      malware: state(false),
      adblocking: state(false),
      streamrelocation: state(false),
    },
    settings: {
      wifi: network("Hall 5"),
      wifi2: network("Hall 2"),
      guest: network("Hall guests"),
      vpn: [],
      datacap: { cap: 0, day: 1, cycle_start: 1_698_811_200, cycle_end: 1_701_406_800 },
    },
    status: { vpn: 0, active_server: "", vpn_connections: {} },
    credentials: {},
    fw_status: { fw: { os: image, recovery: image }, manual_reboot: false, release_channel: "stable" },
    hw: { mac: "02:00:00:00:00:aa", type: "sim", model: "Simulated router" },
    permissions: {
      VPN: true,
      PHERO_VPN: true,
      STREAMING_RELOCATION: true,
      DATA: true,
      DEVICES: true,
      PROFILES: true,
    },
    subscribed: true,
    radios: [
      { band: "5G", channels: [{ number: 36 }] },
      { band: "2.4G", channels: [{ number: 6 }] },
    ],
    device_count: 1,
    notices: [],
    sync: { rules: inStep, wifi: inStep, vpn: inStep, system: inStep },
    ...fields,
  };
}

export function aDevice(fields = {}) {
  return {
    id: "device-1",
    name: "Tablet",
    adapter: "router-1",
    profile: "profile-1",
    mac: "02:00:00:00:00:01",
    hostname: "Tablet",
    type: "tablet",
    brand: "",
    connection: "5G",
    ext_ip: { ip4: "203.0.113.7" },
    last_seen: 0,
    online: true,
    online_since: 1_700_000_000,
    discovered: 1_700_000_000,
    ip: { ip4: "192.168.1.21" },
    cfg: {
      "internet-pause": state(0),
      vpn: state(true),
      adblocking: state(true),
      "device-protection": state(true),
    },
    ...fields,
  };
}

export function aProfile({ bedtime, settings, ...fields } = {}) {
  const schoolNights = [false, true, true, true, true, true, false];
  return {
    id: "profile-1",
    adapter: "router-1",
    name: "Household",
    icon: "house",
    system: true,
    role: "household",
    settings: {
      bedtime: {
        enabled: false,
        school: 1260,
        other: 1320,
        "school-nights": schoolNights,
        window: null,
        ...bedtime,
      },
      "bedtime-delay": 0,
      "internet-pause": 0,
      safesearch: false,
      "youtube-restricted": false,
      "adult-block": false,
      ...settings,
    },
    ...fields,
  };
}

const disc = '<svg viewBox="0 0 24 24" stroke="currentColor"><circle cx="12" cy="12" r="9"/></svg>';

/** The replies that get an owner to Home. A feature whose Home card makes a call adds its reply here. */
export const usualReplies = {
  "/v1/client/config": {
    app_key: "app-key",
    environment: "dev",
    billing: false,
    support_url: "",
    video_url: "",
  },
  "/v1/auth/renew": signIn,
  "/v1/auth/logout": {},
  "/v1/adapter/cfg/vpn/services": [],
  "/v1/adapter/speedtest": [],
  "/v1/streaming/services": [],
  "/v2/account/message": { string_name: "", since: 0 },
  "/v1/adapter/blocked": { ads: 0, threats: 0 },
  "/v1/adapter/usage": [],
  "/v1/adapter/usage/devices": [],
  "/v1/device/usage": [],
  "/v1/profile/usage": [],
  "/v2/account/newsletter": { subscribed: false },
  "/v2/adapter/list": [aRouter()],
  "/v1/device/list": [aDevice()],
  "/v1/device/types": [{ name: "tablet", icon: "tablet" }],
  "/v1/profile/list": [aProfile()],
  "/v1/profile/icons": [
    { name: "house", keywords: ["home"], url: `data:image/svg+xml,${encodeURIComponent(disc)}` },
  ],
};
