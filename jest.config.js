const { transform, transformIgnorePatterns } = require("jest-expo/jest-preset");

// The chart's packages ship as ES modules.
const chartPackages = "victory-native|d3-|internmap|@shopify/react-native-skia";

const phone = (platform) => ({
  displayName: platform,
  preset: `jest-expo/${platform}`,
  roots: ["<rootDir>/mobile"],
  testMatch: ["**/*.test.ts?(x)"],
  setupFilesAfterEnv: ["<rootDir>/mobile/testing/setup.js"],
  transform: { "\\.mjs$": transform["\\.[jt]sx?$"] },
  transformIgnorePatterns: transformIgnorePatterns.map((pattern) =>
    pattern.replace("(?!(", `(?!(${chartPackages}|`),
  ),
  moduleNameMapper: {
    "^lucide-react-native/icons/(.*)$": "<rootDir>/node_modules/lucide-react-native/dist/cjs/icons/$1.js",
  },
});

module.exports = {
  // The first test of a file also pays for compiling the screens that it opens.
  testTimeout: 180_000,
  projects: [
    phone("ios"),
    phone("android"),
    { displayName: "node", testEnvironment: "node", roots: ["<rootDir>/shared/src"] },
  ],
};
